#include "app/lecture/presenter_tools.h"

namespace warpwalk {
namespace {

// All is dimmed but a disc. The parts meet on whole pixels, so that no seam shows.
void draw_spotlight(Canvas& canvas, Point pixel) {
  constexpr float kRadius = 130, kArcHandle = 0.5523F;
  const Color shade = Color::hex(0).faded(0.7F);
  const Point middle = canvas.from_pixels(Point{std::round(pixel.x), std::round(pixel.y)});
  const float radius = std::round(kRadius / canvas.pixel()) * canvas.pixel(), handle = radius * kArcHandle;
  Rect rest = canvas.bounds();
  canvas.box(rest.cut_top(middle.y - radius), shade);
  canvas.box(rest.cut_bottom(rest.h - 2 * radius), shade);
  canvas.box(rest.cut_left(middle.x - radius), shade);
  canvas.box(rest.cut_right(rest.w - 2 * radius), shade);
  for (const Point way : {Point{1, 1}, Point{1, -1}, Point{-1, 1}, Point{-1, -1}}) {
    const auto at = [&](float x, float y) { return middle + Point{x * way.x, y * way.y}; };
    const Point corner = at(radius, radius);
    canvas.ribbon({corner, corner, corner, corner},
                  {at(0, radius), at(handle, radius), at(radius, handle), at(radius, 0)}, shade);
  }
}

}  // namespace

Action take_tool(const AppState& state, Presenting::Tool tool) {
  Presenting presenting = state.presenting().value_or(Presenting{});
  presenting.tool = presenting.tool == tool ? Presenting::Tool::Hand : tool;
  return action::Present{presenting};
}

Action toggle_blank(const AppState& state) {
  Presenting presenting = state.presenting().value_or(Presenting{});
  presenting.blank = !presenting.blank;
  return action::Present{presenting};
}

Action toggle_beside(const AppState& state, bool Beside::* part) {
  Beside beside = state.beside();
  beside.*part = !(beside.*part);
  return beside;
}

void PresenterTools::draw_ink(const PanelContext& panel) {
  constexpr float kThickness = 4;
  const AppState& state = panel.state;
  const bool has_pen = state.presenting()->tool == Presenting::Tool::Pen;
  const std::pair place{state.tutor().active() ? state.tutor().step() : state.talk().current(),
                        state.look().view};
  if (std::exchange(inked_on_, place) != place || !has_pen) strokes_.clear();
  if (!has_pen) return;
  const Ui::Pane sheet = panel.ui.overlay("pen", panel.canvas.bounds());
  const Touch touch = panel.ui.touch({"pen"}, sheet.inside);
  if (touch.pressed) strokes_.push_back({touch.pointer});
  if (touch.held && !strokes_.empty() && strokes_.back().back() != touch.pointer)
    strokes_.back().push_back(touch.pointer);
  for (const std::vector<Point>& stroke : strokes_) {
    panel.canvas.polyline(stroke, panel.theme.bad, kThickness);
    for (const Point end : {stroke.front(), stroke.back()})
      panel.canvas.disc(end, kThickness / 2, panel.theme.bad);
  }
  if (touch.hovered) panel.canvas.glow(touch.pointer, kThickness, panel.theme.bad);
}

// They show for a moment after the pointer has moved near the top.
void PresenterTools::draw_buttons(const PanelContext& panel) {
  constexpr double kShownSeconds = 2.5;
  constexpr float kReach = 70;
  const AppState& state = panel.state;
  const Input& input = panel.ui.input();
  const bool has_moved = std::exchange(pointer_, input.pointer) != input.pointer;
  if (has_moved && !input.down && input.pointer.y >= 0 && panel.canvas.from_pixels(input.pointer).y < kReach)
    buttons_until_ = input.seconds + kShownSeconds;
  if (input.seconds >= buttons_until_) return;
  panel.ui.redraw_in(buttons_until_ - input.seconds);

  using enum Presenting::Tool;
  const struct {
    std::string_view label, key;
    bool on;
    Action action;
  } buttons[] = {{"Code", "F7", state.beside().code, toggle_beside(state, &Beside::code)},
                 {"Data", "F8", state.beside().data, toggle_beside(state, &Beside::data)},
                 {"Timeline", "F9", state.beside().timeline, toggle_beside(state, &Beside::timeline)},
                 {"Pen", "Q", state.presenting()->tool == Pen, take_tool(state, Pen)},
                 {"Spotlight", "Y", state.presenting()->tool == Spotlight, take_tool(state, Spotlight)},
                 {"Blank", "The full stop", false, toggle_blank(state)},
                 {"Notes", "F10", state.shows_notes(), action::ShowNotes{!state.shows_notes()}},
                 {"Leave", "Esc", false, action::Present{std::nullopt}}};
  float width = gap::kTight;
  for (const auto& button : buttons) width += panel.ui.button_width(button.label) + gap::kTight;
  const Ui::Pane bar = panel.ui.overlay(
      "presenter",
      panel.canvas.bounds().inset(gap::kSnug).cut_top(tall::kControl + gap::kUsual).with_width(width));
  panel.ui.floating_ground(bar.inside, bar.inside.h / 2);
  Rect row = bar.inside.inset(gap::kTight);
  for (const auto& [label, key, on, action] : buttons)
    if (panel.ui.button({"presenter." + std::string(label)},
                        row.cut_left(panel.ui.button_width(label), gap::kTight), label,
                        on ? Emphasis::Strong : Emphasis::Link, key))
      panel.ask(action);
}

void PresenterTools::draw(const PanelContext& panel) {
  if (!panel.state.presenting()) return strokes_.clear();
  const Presenting& presenting = *panel.state.presenting();
  draw_ink(panel);
  if (presenting.tool == Presenting::Tool::Spotlight) {
    const auto above = panel.canvas.floating();
    const Point pointer = panel.ui.input().pointer;
    draw_spotlight(panel.canvas,
                   pointer.x >= 0 ? pointer : panel.canvas.to_pixels(panel.canvas.bounds()).centre());
  }
  if (!presenting.blank) return draw_buttons(panel);
  const Ui::Pane blank = panel.ui.overlay("blank", panel.canvas.bounds());
  panel.canvas.box(blank.inside, Color::hex(0));
  if (panel.ui.touch({"blank"}, blank.inside).clicked) panel.ask(toggle_blank(panel.state));
}

}  // namespace warpwalk
