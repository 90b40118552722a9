#include "app/panels/panels.h"

namespace warpwalk {

void PanelContext::text_tabs(const std::string& name, Rect area, std::initializer_list<std::string> labels,
                             int& chosen) const {
  int index = 0;
  for (const std::string& label : labels) {
    const Rect place = area.cut_left(std::min(area.w, canvas.measure(label, {13.5F})), 16);
    const Touch touch = ui.touch({name, static_cast<std::uint64_t>(index)}, place.inset(-6, 0), true);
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

void PanelContext::reveal(const std::string& name, Rect area, float top, float height) const {
  float& offset = ui.memory().scroll[name].y;
  const float margin = std::clamp((area.h - height) / 2, 0.F, 22.F);
  offset = std::min(std::max(offset, top + height + margin - area.h), top - margin);
}

void PanelContext::fade_foot(Rect area) const {
  constexpr int kSteps = 7;
  for (int step = kSteps; step > 0; --step)
    canvas.box(area.cut_bottom(2), theme.panel.faded(static_cast<float>(step) / kSteps));
}

void PanelContext::scrolling(const std::string& name, Rect area,
                             const std::function<float(Rect)>& draw) const {
  float& known_height = ui.memory().scroll[name].x;
  const float offset = ui.scroll(name, area, known_height);
  const auto clip = canvas.clipped(area.inset(-8, 0), true);
  const float height = draw(area.moved(0, -offset));
  if (std::abs(height - known_height) > 0.5F) ui.redraw_in();
  known_height = height;
  if (height - offset > area.h + 1 && area.h > 80) fade_foot(area);
}

void draw_stage_panel(const PanelContext& panel, Rect area, double time, StageState& stage) {
  stage.host.vocabulary = panel.desk.vocabulary();
  const auto frame = panel.desk.player.shown_frame();
  for (Command& command : draw_stage(panel.ui, area, *frame, time, stage))
    panel.desk.send(std::move(command));
}

}  // namespace warpwalk
