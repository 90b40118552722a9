// What the comparing screens share: tables of figures, the reasons, and a job's progress.
#pragma once

#include "app/explore/trial_job.h"
#include "core/compare/reasons.h"
#include "core/compare/tables.h"
#include "render/ui/ui.h"

namespace warpwalk {

// The columns of a table that are on screen, after a column of labels.
struct TableColumns {
  float label_width = 0;
  std::size_t first = 0, count = 0;
};

// Cuts what it uses from the top of `area`. Estimates are marked, and a figure's source shows on hovering.
void draw_table_rows(Ui& ui, Rect& area, const std::string& name, const std::vector<TableRow>& rows,
                     const TableColumns& columns);
// Wrapped names over those columns, each with its colour in the charts.
void draw_column_heads(Ui& ui, Rect area, const std::vector<std::string>& names, const TableColumns& columns);
// Cuts what it uses from the top of `area`.
void draw_reasons(Ui& ui, Rect& area, const std::vector<Reason>& reasons);
// A meter, a count and a Stop button, while the job is busy.
void draw_job_progress(Ui& ui, Rect area, TrialJob& job);

}  // namespace warpwalk
