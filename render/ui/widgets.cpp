// Buttons, rows and sliders.
#include "render/ui/imgui_bridge.h"
#include "render/ui/ui.h"

namespace warpwalk {

// The Picture knows what lies on top, so a click counts only where it agrees with ImGui.
Touch Ui::pad(const RegionId& id, Rect area, Color ground, Color hovered, float radius) {
  const bool is_entered = entered_;
  Touch touch = control(id, area);
  if (!canvas.visible(area)) return touch;
  const ImGuiItem item(id, {{ImGuiCol_Button, ground},
                            {ImGuiCol_ButtonHovered, hovered},
                            {ImGuiCol_ButtonActive, mix(hovered, theme.text, 0.08F)}});
  const bool pressed = ImGui::Button("##pad", place_next(canvas, area)) && hot_.id == id;
  touch.clicked = pressed || (is_entered && !entered_);
  take_boxes(canvas, radius);
  return touch;
}

Touch Ui::pill(const RegionId& id, Rect area, Emphasis emphasis) {
  if (emphasis == Emphasis::Link) return pad(id, area, {}, theme.tint(theme.accent), area.h / 2);
  const Color ground = emphasis == Emphasis::Strong ? theme.accent : theme.raised;
  return pad(id, area, ground, mix(ground, theme.text, 0.1F), area.h / 2);
}

Color Ui::ink_of(Emphasis emphasis) const {
  if (emphasis == Emphasis::Link) return theme.accent;
  return emphasis == Emphasis::Strong ? theme.on_accent : theme.text;
}

bool Ui::button(const RegionId& id, Rect area, std::string_view label, Emphasis emphasis,
                std::string_view hint) {
  const Touch touched = pill(id, area, emphasis);
  canvas.text(area.inset(gap::kTight, 0), label,
              {font::kBody, ink_of(emphasis), emphasis == Emphasis::Strong ? Face::Bold : Face::Regular,
               Align::Centre});
  tip(touched, {std::string(hint)});
  return touched.clicked;
}

bool Ui::icon_button(const RegionId& id, Rect area, Icon icon, std::string_view hint, Emphasis emphasis) {
  const Touch touched = pill(id, area, emphasis);
  canvas.icon(icon, area.centre(), std::min(area.h * 0.42F, font::kBody), ink_of(emphasis));
  tip(touched, {std::string(hint)});
  return touched.clicked;
}

bool Ui::toggle(const RegionId& id, Rect area, bool on) {
  const Color ground = on ? theme.accent : theme.line;
  const float radius = area.h / 2;
  const Touch touched = pad(id, area, ground, mix(ground, theme.text, 0.1F), radius);
  canvas.disc({on ? area.right() - radius : area.x + radius, area.centre().y}, radius * 0.67F,
              on ? theme.on_accent : theme.muted);
  return touched.clicked;
}

bool Ui::tabs(const std::string& name, Rect area, std::span<const std::string_view> labels, int& chosen) {
  const int before = chosen;
  float wanted = -gap::kTight;
  for (const std::string_view label : labels) wanted += button_width(label) + gap::kTight;
  const float squeeze = std::max(0.F, wanted - area.w) / static_cast<float>(labels.size());
  for (int i = 0; i < std::ssize(labels); ++i)
    if (button({name, static_cast<std::uint64_t>(i)},
               area.cut_left(button_width(labels[i]) - squeeze, gap::kTight), labels[i],
               i == before ? Emphasis::Strong : Emphasis::Plain))
      chosen = i;
  return chosen != before;
}

Touch Ui::row(const RegionId& id, Rect area, bool chosen, TabStop stop) {
  const bool is_entered = entered_;
  Touch touched = stop == TabStop::Yes ? control(id, area) : touch(id, area);
  if (!canvas.visible(area)) return touched;
  const Color ground = theme.accent.faded(0.2F), hovered = chosen ? ground : theme.text.faded(0.07F);
  const ImGuiItem item(
      id, {{ImGuiCol_Header, ground}, {ImGuiCol_HeaderHovered, hovered}, {ImGuiCol_HeaderActive, ground}});
  const bool pressed =
      ImGui::Selectable("##row", chosen, ImGuiSelectableFlags_DontClosePopups, place_next(canvas, area));
  touched.clicked = (pressed && hot_.id == id) || (is_entered && !entered_);
  take_boxes(canvas, corner::kCard);
  return touched;
}

bool Ui::slider(const RegionId& id, Rect area, double& value, double low, double high, double step) {
  constexpr float kThumb = 7, kImGuiMargin = 2;  // The second is in pixels.
  const double before = value, range = std::max(high - low, 1e-30);
  const Touch touched = control(id, area);
  if (!canvas.visible(area)) return false;
  const ImGuiItem item(id);
  push_frame_of(canvas, area, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 2 * kThumb / canvas.pixel());
  ImGui::SetNextItemWidth(place_next(canvas, area.inset(-kImGuiMargin * canvas.pixel(), 0)).x);
  if (float share = -1; ImGui::SliderFloat("##slider", &share, 0, 1, "",
                                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat) &&
                        touched.held)
    value = low + std::round(share * range / step) * step;
  ImGui::PopStyleVar(2);
  if (touched.focused && memory_.focus_shown) {
    while (take_key(Key::Left)) value -= step;
    while (take_key(Key::Right)) value += step;
  }
  if (value != before) value = std::clamp(value, low, std::max(low, high));

  const Rect track = area.inset(kThumb, 0).with_height(gap::kTight);
  const float share = std::clamp(static_cast<float>((value - low) / range), 0.F, 1.F);
  canvas.box(track, theme.line, track.h / 2);
  canvas.box(track.part(share), theme.accent, track.h / 2);
  if (touched.hovered || touched.held)
    canvas.disc(track.at(share, 0.5F), kThumb + gap::kTight, theme.accent.faded(0.22F));
  canvas.disc(track.at(share, 0.5F), kThumb - 1, theme.accent);
  return value != before;
}

Point Ui::splitter(const RegionId& id, Rect area) {
  const Touch touched = touch(id, area);
  const ImGuiItem item(id);
  ImGui::InvisibleButton("##splitter", place_next(canvas, area));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) canvas.box(area.inset(3), theme.accent, 1);
  return touched.drag;
}

std::optional<ControlUse> Ui::place(const std::vector<WantedControl>& controls) {
  std::optional<ControlUse> used;
  for (const WantedControl& wanted : controls) {
    const auto placed = canvas.transformed(canvas.from_pixels(Point{wanted.pixels.x, wanted.pixels.y}),
                                           wanted.unit * canvas.pixel());
    const Rect area = canvas.from_pixels(wanted.pixels);
    if (!wanted.items.empty()) {
      const Touch touched = pad(wanted.id, area, {}, theme.text.faded(0.1F), corner::kCard);
      tip(touched, {wanted.hint});
      if (const auto item = list_at(wanted.id.name, touched.clicked, area, wanted.items))
        used = {wanted.id, *item};
    } else if (wanted.icon ? icon_button(wanted.id, area, *wanted.icon, wanted.hint)
                           : button(wanted.id, area, wanted.label, wanted.emphasis, wanted.hint)) {
      used = {wanted.id};
    }
  }
  if (used) redraw_in();
  return used;
}

}  // namespace warpwalk
