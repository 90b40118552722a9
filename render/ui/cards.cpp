// The grounds on which controls stand: panels, dialogs and cards that float.
#include "render/ui/imgui_bridge.h"
#include "render/ui/ui.h"

namespace warpwalk {

Rect Ui::panel(Rect area, std::string_view title, Rect* header) {
  constexpr Point kMargin{14, 9};
  canvas.box(area, theme.panel, corner::kPanel);
  Rect inside = area.inset(kMargin.x, kMargin.y);
  if (title.empty() && header == nullptr) return inside;
  Rect top = inside.cut_top(tall::kHeading, gap::kTight);
  if (!title.empty()) top.cut_left(canvas.text(top, title, {font::kBody, theme.muted}), gap::kWide);
  if (header != nullptr) *header = top;
  return inside;
}

void Ui::shadow(Rect area, float radius) {
  for (const float spread : {2.F, 5.F, 9.F})
    canvas.outline(area.inset(-spread).moved(0, spread / 3),
                   Color{0, 0, 0, 255}.faded(theme.dark ? 0.13F : 0.035F), radius + spread, spread * 1.5F);
}

void Ui::floating_ground(Rect area, float radius) {
  shadow(area, radius);
  canvas.card(area, theme.dark ? theme.raised : theme.panel, theme.line, radius);
}

Ui::Pane Ui::dialog(float width, float height, std::string_view title) {
  constexpr float kRadius = 14;
  const Rect window = canvas.bounds();
  const Rect card = Rect::around(window.centre(), std::min(width, window.w - gap::kBroad),
                                 std::min(height, window.h - gap::kBroad));
  Canvas::Scope above = canvas.floating();
  if (!ImGui::IsPopupOpen("dialog")) {
    ImGui::OpenPopup("dialog");
    redraw_in();  // It takes clicks from its second picture on.
  }
  place_next_window(canvas, card);
  Pane pane(std::move(above),
            ImGui::BeginPopupModal("dialog", nullptr, kFixedWindow) ? ImGui::EndPopup : nullptr);
  canvas.box(window, Color{4, 8, 14, 255}.faded(theme.dark ? 0.68F : 0.4F));
  pane.dismissed = touch({"dialog"}, window).pressed || take_key(Key::Escape);
  shadow(card, kRadius);
  canvas.card(card, theme.panel, theme.line, kRadius);
  canvas.region({"dialog.card"}, card);
  pane.inside = card.inset(gap::kBroad, gap::kLoose);
  canvas.text(pane.inside.cut_top(tall::kField, gap::kUsual), title, {font::kTitle, {}, Face::Bold});
  return pane;
}

Ui::Pane Ui::overlay(const std::string& name, Rect area) {
  Pane pane(canvas.floating(), ImGui::EndChild);
  ImGui::BeginChild(name.c_str(), place_next(canvas, area), {}, kFixedWindow);
  canvas.region({name}, area);
  pane.inside = area;
  return pane;
}

Rect Ui::floating_card(float width, float height) {
  const Rect window = canvas.bounds().inset(gap::kSnug);
  const Point pointer = canvas.from_pixels(input_.pointer);
  Rect card{std::min(pointer.x + gap::kLoose, window.right() - width), pointer.y + tall::kRow, width, height};
  if (card.bottom() > window.bottom()) card.y = std::max(window.y, pointer.y - gap::kLoose - height);
  floating_ground(card);
  return card;
}

}  // namespace warpwalk
