// What the comparing screens share: tables of figures, the reasons, and a job's progress.
#pragma once

#include "app/compare_screen/trial_job.h"
#include "core/compare/reasons.h"
#include "core/compare/tables.h"
#include "render/ui/ui.h"

namespace warpwalk {

struct TableSection {
  std::string heading;
  std::span<const TableRow> rows;
};

// A column for each name, in its colour in the charts. Estimates are marked, and a figure's source shows on
// hovering.
void draw_figure_table(Ui& ui, const std::string& name, Rect area, float label_width,
                       const std::vector<std::string>& names, std::span<const TableSection> sections);

// Cuts what it uses from the top of `area`.
void draw_reasons(Ui& ui, Rect& area, const std::vector<Reason>& reasons);

// A meter, a count and a Stop button, while the job is busy.
void draw_job_progress(Ui& ui, Rect area, TrialJob& job);

}  // namespace warpwalk
