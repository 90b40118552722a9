#include "app/panels/panel_context.h"

namespace warpwalk {

void PanelContext::select_line(int line) const {
  Selection selection = frame.selection;
  selection.line = line;
  selection.pc = ptx::kNoPc;
  select(selection);
}

int PanelContext::text_tabs(const std::string& name, Rect area, std::initializer_list<std::string> labels,
                            int chosen) const {
  int index = 0;
  for (const std::string& label : labels) {
    const Rect place = area.cut_left(std::min(area.w, canvas.measure(label, {13.5F})), 16);
    const Touch touch = ui.control({name, static_cast<std::uint64_t>(index)}, place.inset(-6, 0));
    if (touch.clicked) chosen = index;
    canvas.text(place, label, {13.5F, index == chosen || touch.hovered ? theme.text : theme.muted});
    if (index++ == chosen) canvas.box({place.x, place.bottom(), place.w, 2}, theme.accent, 1);
  }
  return chosen;
}

bool PanelContext::link(const RegionId& id, Rect& row, std::string_view label, std::string_view hint) const {
  return ui.button(id, row.cut_right(canvas.measure(label, {13.5F}) + 16).moved(7, 0), label, Emphasis::Link,
                   hint);
}

void PanelContext::cropped_text(Rect area, std::string_view text, TextStyle style) const {
  const auto clip = canvas.cropped(area);
  canvas.text(area, text, style);
}

}  // namespace warpwalk
