// Any number of GPUs and kernels side by side: the table, the reasons and the charts.
#pragma once

#include "app/explore/lineup.h"
#include "app/explore/result_views.h"

namespace warpwalk {

class TableTab {
 public:
  explicit TableTab(std::function<void()> wake) : job_(std::move(wake)) {}
  void draw(Ui& ui, Rect area, const Lineup& lineup);

 private:
  void refresh(const Lineup& lineup);
  void draw_pager(Ui& ui, Rect area, std::size_t count);
  void draw_table(Ui& ui, Rect area);

  TrialJob job_;
  std::uint64_t version_ = 0;
  std::vector<std::string> names_;
  std::vector<TableRow> results_, specifications_;
  std::vector<Reason> reasons_;
  std::vector<Chart> charts_;
  std::size_t first_column_ = 0;
};

}  // namespace warpwalk
