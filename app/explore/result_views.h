// What the comparing screens share: tables of figures, the reasons, and a job's progress.
#pragma once

#include "app/explore/trial_job.h"
#include "core/compare/reasons.h"
#include "core/compare/tables.h"
#include "render/ui/ui.h"

namespace warpwalk {

inline constexpr float kTableRow = 25;

// The cells [first, first + count) of each row, from the top of `area`, which is cut down. Estimates are
// marked, and a figure's source shows on hovering.
void draw_table_rows(Ui& ui, Rect& area, const std::string& name, const std::vector<TableRow>& rows,
                     float label_width, std::size_t first, std::size_t count);
// Wrapped names over those cells, each with its colour in the charts.
void draw_column_heads(Ui& ui, Rect area, const std::vector<std::string>& names, float label_width,
                       std::size_t first, std::size_t count);
// Cuts what it uses from the top of `area`.
void draw_reasons(Ui& ui, Rect& area, const std::vector<Reason>& reasons);
// A meter, a count and a Stop button, while the job is busy.
void draw_job_progress(Ui& ui, Rect area, TrialJob& job);

}  // namespace warpwalk
