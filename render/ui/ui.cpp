// How input reaches the controls: the focus, and which keys are ImGui's.
#include "render/ui/ui.h"

#include "render/ui/imgui_bridge.h"

namespace warpwalk {

Ui::Ui(Canvas& target, UiMemory& memory, Input input)
    : Surface(target, memory, std::move(input)), memory_(memory) {
  if (!memory_.imgui) memory_.imgui = std::make_shared<ImGuiBridge>(canvas.fonts());
  // What a control does may change what was drawn before it.
  if (input_.has_events()) redraw_in();
  if (input_.pressed && memory_.open_menu.empty()) focus(hot_.focusable ? hot_.id : RegionId{});
  const bool in_menu = !memory_.open_menu.empty();
  entered_ = (in_menu || (memory_.typing == UiMemory::Typing::Nothing && memory_.focus_shown)) &&
             take_key(Key::Enter);
  // Elsewhere the arrows step through time, so ImGui moves by them only in a menu.
  memory_.imgui->context->IO.ConfigFlags = in_menu ? ImGuiConfigFlags_NavEnableKeyboard : 0;
  memory_.imgui->begin_picture(canvas, input_, take_imgui_keys());
  memory_.typing = UiMemory::Typing::Nothing;
  memory_.scrollable.clear();
}

Ui::~Ui() {
  // A menu, a dialog or a field whose owner has gone would keep the pointer and the keys.
  const ImVector<ImGuiPopupData>& popups = GImGui->OpenPopupStack;
  const ImGuiPopupData* gone = std::ranges::find_if(
      popups, [](const ImGuiPopupData& popup) { return popup.Window == nullptr || !popup.Window->Active; });
  if (gone != popups.end()) ImGui::ClosePopupToLevel(static_cast<int>(gone - popups.begin()), true);
  if (!has_field_ && ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr) ImGui::ClearActiveID();
  ImGuiBridge::end_picture();
}

Ui::Pane::Pane(Pane&& other) noexcept
    : inside(other.inside),
      offset(other.offset),
      dismissed(other.dismissed),
      scope_(std::move(other.scope_)),
      close_(std::exchange(other.close_, nullptr)) {}

Ui::Pane::~Pane() {
  if (close_ != nullptr) close_();
}

std::vector<KeyPress> Ui::take_imgui_keys() {
  using enum UiMemory::Typing;
  std::vector<KeyPress> keys;
  take_keys([&](const KeyPress& press) {
    const bool is_vertical = press.key == Key::Up || press.key == Key::Down;
    if (!memory_.open_menu.empty()) {
      if (is_vertical || press.key == Key::Left || press.key == Key::Right || press.key == Key::Escape)
        keys.push_back(press);
      return true;
    }
    const bool leaves_line = is_vertical || press.key == Key::Enter;
    const bool is_for_field = memory_.typing == Lines || (memory_.typing == Line && !leaves_line);
    if (!is_for_field || press.key == Key::Escape || !is_imgui_key(press)) return false;
    keys.push_back(press);
    return true;
  });
  return keys;
}

std::optional<Tip> Ui::finish() {
  if (take_key(Key::Tab)) move_focus(1);
  if (take_key(Key::Tab, {.shift = true})) move_focus(-1);
  if (const Region* focused = canvas.picture().region(memory_.focus); focused == nullptr) {
    memory_.focus_shown = false;
  } else if (memory_.focus_shown && shown_menu_.empty()) {
    const auto above = canvas.floating();
    canvas.outline(canvas.from_pixels(focused->bounds).inset(-gap::kHair), theme.text, corner::kPanel, 2);
  }
  if (auto copied = std::exchange(imgui_hooks().copied, {})) memory_.copied = std::move(copied);
  if (std::exchange(memory_.open_menu, shown_menu_) != shown_menu_) redraw_in();
  return finish_pointing();
}

// ImGui's own Tab key reaches only text fields before 1.89, and knows nothing of a Picture's parts.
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
  focus(order[(at + direction + count) % count], true);
}

void Ui::take_keys(const std::function<bool(const KeyPress&)>& handle) {
  if (canvas.is_hidden()) return;
  std::vector<KeyPress> offered = std::exchange(input_.keys, {});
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
  if (found == input_.keys.end() || canvas.is_hidden()) return false;
  input_.keys.erase(found);
  return true;
}

bool Ui::take_text(std::string_view typed) {
  return std::erase_if(input_.keys,
                       [&](const KeyPress& press) { return !press.control && press.text == typed; }) > 0;
}

void Ui::focus(RegionId id, bool shown) {
  memory_.focus = std::move(id);
  memory_.focus_shown = shown;
}

Touch Ui::control(const RegionId& id, Rect area) {
  canvas.region(id, area, /*focusable=*/true);
  Touch touch = touch_of(id);
  touch.focused = has_focus(id) && !canvas.is_hidden();
  if (touch.focused && memory_.open_menu.empty()) touch.clicked |= std::exchange(entered_, false);
  return touch;
}

}  // namespace warpwalk
