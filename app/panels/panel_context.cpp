#include "app/panels/panel_context.h"

namespace warpwalk {

void PanelContext::select_line(int line) const {
  Selection selection = frame.selection;
  selection.line = line;
  selection.pc = ptx::kNoPc;
  select(selection);
}

bool PanelContext::link(const RegionId& id, Rect& row, std::string_view label, std::string_view hint) const {
  const Rect place = row.cut_right(canvas.measure(label, {font::kBody}) + gap::kLoose);
  return ui.button(id, place.moved(gap::kUsual - 1, 0), label, Emphasis::Link, hint);
}

void PanelContext::cropped_text(Rect area, std::string_view text, TextStyle style) const {
  const auto clip = canvas.cropped(area);
  canvas.text(area, text, style);
}

void PanelContext::enlarged(Rect area, float width, float height,
                            const std::function<void(Rect)>& draw) const {
  const float zoom = std::clamp(std::min(area.w / width, area.h / std::max(height, 1.F)), 1.F, 1.7F);
  const auto placed = canvas.transformed({area.x, area.y}, zoom);
  draw({0, 0, area.w / zoom, area.h / zoom});
}

Action toggle_playing(const AppState& state) {
  return state.player().playing() ? Action(action::Pause{}) : action::Play{};
}

Action toggle_breakpoint(const Frame& frame, int line) {
  Stops stops = frame.stops;
  if (stops.lines.erase(line) == 0 && line > 0) stops.lines.insert(line);
  return command::SetStops{stops};
}

Action toggle_watchpoint(const Frame& frame, const Cell& cell) {
  Stops stops = frame.stops;
  if (std::erase(stops.cells, cell) == 0) stops.cells.push_back(cell);
  return command::SetStops{stops};
}

}  // namespace warpwalk
