// The Side by side tab: two live stages under one transport.
#pragma once

#include "app/compare_screen/paired_runs.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

class LiveTab {
 public:
  explicit LiveTab(const std::function<void()>& wake) : runs_(wake) {}
  void draw(const PanelContext& panel, Rect area, const ComparedRuns& compared, bool on_slide);

 private:
  void draw_side(Ui& ui, Rect area, std::size_t index, const ComparedRuns& compared);
  void draw_side_menu(Ui& ui, Rect& header, std::size_t index, const ComparedRuns& compared);
  void draw_side_stage(Ui& ui, Rect area, std::size_t index);
  void draw_buttons(Ui& ui, Rect area);
  void draw_race(Ui& ui, Rect area);
  void draw_transport(Ui& ui, Rect area);

  PairedRuns runs_;
  std::array<PlacedStage, 2> stages_{{{{.id = 1}}, {{.id = 2}}}};
  std::uint64_t cue_ = 0;
  bool on_slide_ = false, has_captions_ = true;
  View view_ = View::Chip;  // Of both.
  std::optional<DataPicture> picture_ = DataPicture::Reuse;
};

}  // namespace warpwalk
