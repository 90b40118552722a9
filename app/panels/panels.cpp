#include "app/panels/panels.h"

namespace warpwalk {

void PanelContext::text_tabs(const std::string& name, Rect area, std::initializer_list<std::string> labels,
                             int& chosen) const {
  int index = 0;
  for (const std::string& label : labels) {
    const Rect place = area.cut_left(std::min(area.w, canvas.measure(label, {13.5F})), 16);
    const Touch touch = ui.control({name, static_cast<std::uint64_t>(index)}, place.inset(-6, 0));
    if (touch.clicked) chosen = index;
    canvas.text(place, label, {13.5F, index == chosen || touch.hovered ? theme.text : theme.muted});
    if (index++ == chosen) canvas.box({place.x, place.bottom(), place.w, 2}, theme.accent, 1);
  }
}

bool PanelContext::link(const RegionId& id, Rect& from_the_right, std::string_view label,
                        std::string_view hint) const {
  return ui.button(id, from_the_right.cut_right(canvas.measure(label, {13.5F}) + 16).moved(7, 0), label,
                   Emphasis::Link, hint);
}

void draw_stage_panel(const PanelContext& panel, Rect area, double time, StageState& stage) {
  stage.host.vocabulary = panel.desk.vocabulary();
  const auto frame = panel.desk.player.shown_frame();
  for (Command& command : draw_stage(panel.ui, area, *frame, time, stage))
    panel.desk.send(std::move(command));
}

}  // namespace warpwalk
