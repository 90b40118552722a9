// Sliders for every field of the GPU, with the run before and after, and saving the result as a preset.
#pragma once

#include "app/compare_screen/result_views.h"
#include "app/panels/panel_context.h"
#include "core/compare/what_if.h"

namespace warpwalk {

class WhatIfTab {
 public:
  explicit WhatIfTab(std::function<void()> wake) : job_(std::move(wake)) {}
  // The changes go to the window's own run, so they stay in force on every screen.
  void draw(const PanelContext& panel, Rect area);

 private:
  void follow(const PanelContext& panel);
  void start_from(const std::string& unchanged_gpu);
  void compare();
  void apply(const PanelContext& panel);
  bool change(const Field& field, double wanted);
  void save(const PanelContext& panel);

  bool draw_field(Ui& ui, Rect row, const Field& field);
  bool draw_fields(Ui& ui, Rect area);
  static void draw_transport(const PanelContext& panel, Rect area);
  void draw_run(const PanelContext& panel, Rect area);
  void draw_outcome(Ui& ui, Rect area);
  void draw_saving(const PanelContext& panel, Rect area);

  TrialJob job_;
  std::shared_ptr<const Loaded> loaded_;
  std::optional<WhatIf> what_if_;
  PlacedStage stage_{{.id = 3}};
  Build build_ = Build::Optimised;  // Of the figures.
  std::uint64_t cue_ = 0;
  bool is_restored_ = false;  // From a moment, whose own GPU is the changed one.
  std::vector<TableRow> rows_;
  std::vector<Reason> reasons_;
  std::string filter_, name_, message_;
  bool message_is_bad_ = false;
};

}  // namespace warpwalk
