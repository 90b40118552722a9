// Sliders for every field of the GPU, with the run before and after, and saving the result as a preset.
#pragma once

#include "app/desk/desk.h"
#include "app/explore/result_views.h"
#include "core/compare/what_if.h"
#include "render/stage/stage.h"

namespace warpwalk {

class WhatIfTab {
 public:
  explicit WhatIfTab(std::function<void()> wake) : job_(std::move(wake)) {}
  // The changes go to the window's own run, so they stay in force on every screen.
  void draw(Ui& ui, Rect area, Desk& desk);

 private:
  void follow(const std::shared_ptr<const Loaded>& loaded);
  void compare();
  void apply(Desk& desk);
  bool change(const Field& field, double wanted);
  void save(Desk& desk);

  bool draw_field(Ui& ui, Rect row, const Field& field);
  bool draw_fields(Ui& ui, Rect area);
  static void draw_transport(Ui& ui, Rect area, Desk& desk);
  void draw_run(Ui& ui, Rect area, Desk& desk);
  void draw_outcome(Ui& ui, Rect area);
  void draw_saving(Ui& ui, Rect area, Desk& desk);

  TrialJob job_;
  std::shared_ptr<const Loaded> loaded_;
  std::optional<WhatIf> what_if_;
  StageState stage_{.id = 3};
  std::vector<TableRow> rows_;
  std::vector<Reason> reasons_;
  std::string filter_, name_, message_;
  bool message_is_bad_ = false;
};

}  // namespace warpwalk
