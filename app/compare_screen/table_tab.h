// Any number of GPUs and kernels side by side: the table, the reasons and the charts.
#pragma once

#include "app/compare_screen/compared_runs.h"
#include "app/compare_screen/result_views.h"

namespace warpwalk {

class TableTab {
 public:
  explicit TableTab(std::function<void()> wake) : job_(std::move(wake)) {}
  void draw(Ui& ui, Rect area, const ComparedRuns& compared);

 private:
  void refresh(const ComparedRuns& compared);

  void draw_table(Ui& ui, Rect area, Build build) const;

  TrialJob job_;
  std::uint64_t version_ = 0;
  std::vector<std::string> names_;
  std::vector<TableRow> results_, specifications_;
  std::vector<Reason> reasons_;
  std::vector<Chart> charts_;
};

}  // namespace warpwalk
