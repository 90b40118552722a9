// Panels, buttons, sliders, fields and dialogs.
#include "core/base/text.h"
#include "render/ui/ui.h"

namespace warpwalk {

Rect Ui::panel(Rect area, std::string_view title, Rect* header) {
  canvas.box(area, theme.panel, 8);
  Rect inside = area.inset(14, 9);
  if (title.empty() && header == nullptr) return inside;
  Rect top = inside.cut_top(22, 5);
  if (!title.empty()) top.cut_left(canvas.text(top, title, {kLabelSize, theme.muted}), 10);
  if (header != nullptr) *header = top;
  return inside;
}

float Ui::button_width(std::string_view label) {
  return canvas.measure(label, {kLabelSize, {}, Face::Bold}) + 28;
}

Color Ui::button_ground(const Touch& touch, Rect area, Emphasis emphasis) {
  const float lift = touch.held ? 0.18F : touch.hovered ? 0.1F : 0;
  if (emphasis == Emphasis::Link) {
    if (touch.hovered) canvas.box(area, theme.tint(theme.accent), area.h / 2);
    return theme.accent;
  }
  const bool strong = emphasis == Emphasis::Strong;
  canvas.box(area, mix(strong ? theme.accent : theme.raised, theme.text, lift), area.h / 2);
  return strong ? theme.on_accent : theme.text;
}

bool Ui::button(const RegionId& id, Rect area, std::string_view label, Emphasis emphasis,
                std::string_view hint) {
  const Touch touched = control(id, area);
  const Color ink = button_ground(touched, area, emphasis);
  canvas.text(area.inset(5, 0), label,
              {kLabelSize, ink, emphasis == Emphasis::Strong ? Face::Bold : Face::Regular, Align::Centre});
  tip(touched, {std::string(hint)});
  return touched.clicked;
}

bool Ui::icon_button(const RegionId& id, Rect area, Icon icon, std::string_view hint, Emphasis emphasis) {
  const Touch touched = control(id, area);
  canvas.icon(icon, area.centre(), std::min(area.h * 0.42F, 13.F), button_ground(touched, area, emphasis));
  tip(touched, {std::string(hint)});
  return touched.clicked;
}

bool Ui::tabs(const std::string& name, Rect area, std::span<const std::string_view> labels, int& chosen) {
  constexpr float kGap = 5;
  const int before = chosen;
  float wanted = -kGap;
  for (const std::string_view label : labels) wanted += button_width(label) + kGap;
  const float squeeze = std::max(0.F, wanted - area.w) / static_cast<float>(labels.size());
  for (int i = 0; i < std::ssize(labels); ++i)
    if (button({name, static_cast<std::uint64_t>(i)}, area.cut_left(button_width(labels[i]) - squeeze, kGap),
               labels[i], i == before ? Emphasis::Strong : Emphasis::Plain))
      chosen = i;
  return chosen != before;
}

bool Ui::slider(const RegionId& id, Rect area, double& value, double low, double high, double step) {
  const double before = value;
  const Touch touched = control(id, area);
  const Rect track = area.inset(7, 0).with_height(4);
  const double range = std::max(high - low, 1e-30);
  if (touched.held) value = low + std::round((touched.pointer.x - track.x) / track.w * range / step) * step;
  if (touched.focused && memory_.focus_shown) {
    while (take_key(Key::Left)) value -= step;
    while (take_key(Key::Right)) value += step;
  }
  if (value != before) value = std::clamp(value, low, std::max(low, high));
  const float share = std::clamp(static_cast<float>((value - low) / range), 0.F, 1.F);
  canvas.box(track, theme.line, 2);
  canvas.box(track.part(share), theme.accent, 2);
  if (touched.hovered || touched.held) canvas.disc(track.at(share, 0.5F), 11, theme.accent.faded(0.22F));
  canvas.disc(track.at(share, 0.5F), 6, theme.accent);
  return value != before;
}

bool Ui::text_field(const RegionId& id, Rect area, std::string& text, std::string_view placeholder) {
  const std::string before = text;
  const Touch touched = control(id, area);
  if (touched.focused) {
    memory_.typing = true;
    take_keys([&](const KeyPress& press) {
      if (press.key != Key::Backspace) {
        text += press.text.substr(0, press.text.find_first_of("\r\n"));
        return !press.text.empty();
      }
      while (!text.empty() && is_continuation_byte(text.back())) text.pop_back();
      text.resize(press.control || text.empty() ? 0 : text.size() - 1);
      return true;
    });
  }
  canvas.card(area, theme.well, touched.focused ? theme.accent : theme.line, 8);
  const Rect inside = area.inset(11, 0);
  const auto clip = canvas.cropped(inside.inset(-2, 0));
  const TextStyle style{.size = 14, .verbatim = true};
  const float width = canvas.measure(text, style);
  const float left = std::min(inside.x, inside.right() - width);
  if (text.empty()) canvas.text(inside.moved(3, 0), placeholder, {14, theme.faint});
  canvas.text({left, inside.y, width + 1, inside.h}, text, style);
  if (touched.focused) canvas.box(Rect{left + width, inside.y, 1.5F, inside.h}.with_height(17), theme.accent);
  return text != before;
}

void Ui::meter(Rect area, float share, Color color) {
  canvas.box(area, theme.raised, area.h / 2);
  canvas.box(area.part(share), color, area.h / 2);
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

Rect Ui::dialog(float width, float height, std::string_view title) {
  const Rect window = canvas.bounds();
  const Rect card =
      Rect::around(window.centre(), std::min(width, window.w - 24), std::min(height, window.h - 24));
  canvas.box(window, Color{4, 8, 14, 255}.faded(theme.dark ? 0.68F : 0.4F));
  canvas.region({"dialog"}, window);
  in_dialog_ = true;
  shadow(card, 14);
  canvas.card(card, theme.panel, theme.line, 14);
  canvas.region({"dialog.card"}, card);
  Rect inside = card.inset(24, 18);
  canvas.text(inside.cut_top(30, 10), title, {19, {}, Face::Bold});
  return inside;
}

Rect Ui::floating_card(float width, float height) {
  const Rect window = canvas.bounds().inset(6);
  const Point pointer = canvas.from_pixels(input_.pointer);
  Rect card{std::min(pointer.x + 14, window.right() - width), pointer.y + 20, width, height};
  if (card.bottom() > window.bottom()) card.y = std::max(window.y, pointer.y - 14 - height);
  floating_ground(card, 9);
  return card;
}

}  // namespace warpwalk
