// How input reaches widgets: hit testing, focus, keys and tips.
#include "render/ui/ui.h"

#include <utility>

namespace warpwalk {

Ui::Ui(Canvas& target, UiMemory& memory, Input input)
    : canvas(target), theme(target.theme()), memory_(memory), input_(std::move(input)) {
  memory_.redraw_at.reset();
  const Region* under = nullptr;
  for (const Region& region : memory_.regions)
    if (region.bounds.contains(input_.pointer)) under = &region;
  if (under != nullptr) hot_ = under->id;
  track_hover();
  track_buttons(under);
  // What a widget does may change what was drawn before it.
  if (input_.pressed || input_.released || !input_.keys.empty() || input_.wheel != Point{}) redraw_in();

  const bool enter_clicks = !memory_.typing && memory_.open_menu.name.empty() && memory_.focus_shown;
  if (enter_clicks && take_key(Key::Enter)) clicked_ = memory_.focus;
  memory_.typing = false;
}

// A pointer that merely lies on the stage must not cover it, so a key puts tips away until it moves.
void Ui::track_hover() {
  const bool moved = input_.pointer != memory_.pointer;
  const bool arrived = hot_ != memory_.hovered;
  if (moved && (arrived || !memory_.hovered_since)) memory_.hovered_since = input_.seconds;
  if (!input_.keys.empty() || input_.wheel != Point{} || (arrived && !moved)) memory_.hovered_since.reset();
  memory_.hovered = hot_;
}

void Ui::track_buttons(const Region* under) {
  constexpr float kDragPixels = 5;
  if (input_.pressed) {
    memory_.held = hot_;
    memory_.press = memory_.pointer = input_.pointer;
    memory_.dragged = memory_.focus_shown = false;
    memory_.focus = under != nullptr && under->focusable ? hot_ : RegionId{};
  }
  motion_ = input_.pointer - memory_.pointer;
  memory_.pointer = input_.pointer;
  const Point travel = input_.pointer - memory_.press;
  if (input_.down && std::hypot(travel.x, travel.y) > kDragPixels) memory_.dragged = true;
  if (input_.released && memory_.held == hot_ && !memory_.dragged) clicked_ = hot_;
}

std::optional<Tip> Ui::finish() {
  constexpr double kTipDelay = 0.45;
  if (take_key(Key::Tab)) move_focus(1);
  if (take_key(Key::Tab, {.shift = true})) move_focus(-1);
  if (const Region* focused = canvas.picture().region(memory_.focus); focused == nullptr)
    memory_.focus_shown = false;
  else if (memory_.focus_shown)
    canvas.outline(canvas.from_pixels(focused->bounds).inset(-2.5F), theme.text, 9, 2);
  if (menu_)
    draw_menu(*menu_);
  else
    memory_.open_menu = {};
  memory_.had_dialog = in_dialog_;
  memory_.regions = canvas.picture().regions;
  if (!input_.down) memory_.held = {};

  if (!tip_ || menu_ || input_.down || !memory_.hovered_since) return std::nullopt;
  const double wait = *memory_.hovered_since + kTipDelay - input_.seconds;
  if (wait <= 0) return tip_;
  redraw_in(wait);
  return std::nullopt;
}

void Ui::move_focus(int direction) {
  std::vector<RegionId> order;
  for (const Region& region : canvas.picture().regions) {
    if (region.id.name == "dialog") order.clear();
    if (region.focusable) order.push_back(region.id);
  }
  if (order.empty()) return;
  const auto count = std::ssize(order);
  auto at = std::ranges::find(order, memory_.focus) - order.begin();
  if (at == count) at = direction > 0 ? -1 : 0;
  memory_.focus = order[(at + direction + count) % count];
  memory_.focus_shown = true;
}

void Ui::take_keys(const std::function<bool(const KeyPress&)>& handle) {
  std::vector<KeyPress> offered = std::move(input_.keys);
  input_.keys.clear();
  for (KeyPress& press : offered)
    if (!handle(press)) input_.keys.push_back(std::move(press));
}

void Ui::give_keys(const std::vector<KeyPress>& keys) {
  input_.keys.insert(input_.keys.end(), keys.begin(), keys.end());
}

bool Ui::take_key(Key key, Modifiers held) {
  const auto found = std::ranges::find_if(input_.keys, [&](const KeyPress& press) {
    return press.key == key && press.control == held.control && press.shift == held.shift;
  });
  if (found == input_.keys.end()) return false;
  input_.keys.erase(found);
  return true;
}

bool Ui::take_text(std::string_view typed) {
  return std::erase_if(input_.keys,
                       [&](const KeyPress& press) { return !press.control && press.text == typed; }) > 0;
}

Point Ui::take_wheel(Rect area) {
  const bool covered = (memory_.had_dialog && !in_dialog_) || !memory_.open_menu.name.empty();
  if (covered || !canvas.to_pixels(area).contains(input_.pointer)) return {};
  return std::exchange(input_.wheel, {});
}

void Ui::redraw_in(double seconds) {
  const double when = input_.seconds + seconds;
  memory_.redraw_at = std::min(memory_.redraw_at.value_or(when), when);
}

void Ui::focus(RegionId id) {
  memory_.focus = std::move(id);
  memory_.focus_shown = false;
}

Touch Ui::touch(const RegionId& id, Rect area) {
  canvas.region(id, area);
  return touch_of(id);
}

Touch Ui::control(const RegionId& id, Rect area) {
  canvas.region(id, area, /*focusable=*/true);
  return touch_of(id);
}

Touch Ui::touch_of(const RegionId& id) const {
  Touch touch{.pointer = canvas.from_pixels(input_.pointer)};
  const bool mine = memory_.held == id;
  touch.hovered = hot_ == id && (mine || !input_.down);
  touch.pressed = mine && input_.pressed;
  touch.held = mine && (input_.down || input_.released);
  touch.clicked = clicked_ == id;
  touch.double_clicked = touch.pressed && input_.double_click;
  touch.focused = has_focus(id);
  if (touch.held) touch.drag = drag();
  return touch;
}

void Ui::tip(const Touch& touch, Tip tip) {
  if (touch.hovered && !(tip.text.empty() && tip.term.empty())) tip_ = std::move(tip);
}

void Ui::explain(const RegionId& id, Rect area, Tip text) {
  if (!text.term.empty()) explained_.push_back({id, text.term, canvas.to_pixels(area)});
  tip(touch(id, area), std::move(text));
}

}  // namespace warpwalk
