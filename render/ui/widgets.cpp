// How each widget looks and what it does.
#include "core/base/text.h"
#include "render/ui/ui.h"

namespace warpwalk {
namespace {

constexpr float kLabelSize = 13.5F;
constexpr float kMenuRow = 27;

}  // namespace

Rect Ui::panel(Rect area, std::string_view title, Rect* header) {
  canvas.box(area, theme.panel, 8);
  Rect inside = area.inset(14, 9);
  if (title.empty() && header == nullptr) return inside;
  Rect top = inside.cut_top(22, 5);
  if (!title.empty()) top.cut_left(canvas.text(top, title, {13.5F, theme.muted}), 10);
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
  const Touch touched = touch(id, area, true);
  const Color ink = button_ground(touched, area, emphasis);
  canvas.text(area.inset(5, 0), label,
              {kLabelSize, ink, emphasis == Emphasis::Strong ? Face::Bold : Face::Regular, Align::Centre});
  tip(touched, {std::string(hint)});
  return touched.clicked;
}

bool Ui::icon_button(const RegionId& id, Rect area, Icon icon, std::string_view hint, Emphasis emphasis) {
  const Touch touched = touch(id, area, true);
  canvas.icon(icon, area.centre(), std::min(area.h * 0.42F, 13.F), button_ground(touched, area, emphasis));
  tip(touched, {std::string(hint)});
  return touched.clicked;
}

bool Ui::tabs(const std::string& name, Rect area, std::span<const std::string_view> labels, int& chosen) {
  const int before = chosen;
  float wanted = -5;
  for (const std::string_view label : labels) wanted += button_width(label) + 5;
  const float squeeze = std::max(0.F, wanted - area.w) / static_cast<float>(labels.size());
  for (int i = 0; i < std::ssize(labels); ++i)
    if (button({name, static_cast<std::uint64_t>(i)}, area.cut_left(button_width(labels[i]) - squeeze, 5),
               labels[i], i == before ? Emphasis::Strong : Emphasis::Plain))
      chosen = i;
  return chosen != before;
}

std::optional<std::size_t> Ui::menu_choice(const std::string& name, std::size_t count) {
  const int rows = static_cast<int>(count);
  int& cursor = memory_.menu_cursor;
  std::optional<std::size_t> choice;
  bool closes = clicked_.name == "menu.outside";
  if (clicked_.name == name + ".item" && clicked_.index < count) choice = clicked_.index;
  take_keys([&](const KeyPress& press) {
    if (closes || choice) return false;
    if (press.key == Key::Down) cursor = (cursor + 1) % rows;
    if (press.key == Key::Up) cursor = (std::max(cursor, 0) + rows - 1) % rows;
    if (press.key == Key::Enter && cursor >= 0 && cursor < rows) choice = cursor;
    closes = press.key == Key::Escape;
    return true;
  });
  if (closes || choice) memory_.open_menu = {};
  return choice;
}

std::optional<std::size_t> Ui::menu(const std::string& name, Rect area, std::string_view label,
                                    std::vector<MenuItem> items) {
  const RegionId id{name};
  const Touch touched = touch(id, area, true);
  const Color ink = button_ground(touched, area, Emphasis::Plain);
  if (label.empty()) {
    canvas.icon(Icon::Menu, area.centre(), 13, ink);
  } else {
    Rect inside = area.inset(11, 0);
    canvas.icon(Icon::Down, inside.cut_right(9, 4).centre(), 8, theme.muted);
    canvas.text(inside, label, {kLabelSize, ink, Face::Regular, Align::Centre});
  }
  if (items.empty()) return std::nullopt;
  if (touched.clicked) {
    memory_.open_menu = id;
    memory_.menu_cursor = -1;
  }
  if (memory_.open_menu != id) return std::nullopt;
  const auto choice = menu_choice(name, items.size());
  if (memory_.open_menu == id) menu_ = OpenMenu{name, canvas.to_pixels(area), std::move(items)};
  return choice;
}

void Ui::draw_menu(const OpenMenu& menu) {
  const auto above = canvas.raised();
  const Rect window = canvas.bounds().inset(6);
  const Rect button = canvas.from_pixels(menu.button);
  float width = button.w - 12;
  for (const MenuItem& item : menu.items)
    width = std::max(width, canvas.measure(item.label, {.size = kLabelSize, .verbatim = item.verbatim}) +
                                canvas.measure(item.detail, {12.5F}) + 62);
  const bool upwards = button.y > window.centre().y;
  const float room = (upwards ? button.y - window.y : window.bottom() - button.bottom()) - 18;
  const std::size_t columns =
      std::ceil(static_cast<float>(menu.items.size()) / std::max(1.F, std::floor(room / kMenuRow)));
  const std::size_t rows = (menu.items.size() + columns - 1) / columns;
  Rect card{button.x, button.bottom() + 6, std::min(window.w, width * static_cast<float>(columns) + 12),
            kMenuRow * static_cast<float>(rows) + 12};
  if (upwards) card.y = button.y - 6 - card.h;
  card.x = std::min(card.x, window.right() - card.w);

  canvas.region({"menu.outside"}, canvas.bounds());
  shadow(card, 10);
  canvas.card(card, theme.dark ? theme.raised : theme.panel, theme.line, 10);
  for (std::size_t i = 0; i < menu.items.size(); ++i) {
    const MenuItem& item = menu.items[i];
    Rect row = card.inset(6).column(i / rows, columns).row(i % rows, rows);
    if (item.starts_group && i % rows != 0) canvas.box({row.x + 6, row.y - 0.5F, row.w - 12, 1}, theme.line);
    if (touch({menu.name + ".item", i}, row).hovered || static_cast<int>(i) == memory_.menu_cursor)
      canvas.box(row.inset(0, 1.5F), theme.accent.faded(0.2F), 6);
    const Rect mark = row.cut_left(28);
    if (item.checked) canvas.icon(Icon::Check, mark.centre(), 10, theme.accent);
    row.cut_right(10);
    row.cut_right(canvas.text(row, item.detail, {12.5F, theme.muted, Face::Regular, Align::Right}), 8);
    canvas.text(row, item.label, {.size = kLabelSize, .verbatim = item.verbatim});
  }
}

bool Ui::slider(const RegionId& id, Rect area, double& value, double low, double high, double step) {
  const double before = value;
  const Touch touched = touch(id, area, true);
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
  const Touch touched = touch(id, area, true);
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
  const auto clip = canvas.clipped(inside.inset(-2, 0), true);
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

float Ui::scroll(const std::string& name, Rect area, float content_height) {
  float& offset = memory_.scroll[name].y;
  const float spare = content_height - area.h;
  if (spare <= 0.5F) return offset = 0;
  offset -= take_wheel(area).y * 54;
  const Rect track{area.right() + 1, area.y, 10, area.h};
  const float length = std::max(24.F, area.h * area.h / content_height);
  const Touch touched = touch({name + ".scroll"}, track, true);
  if (touched.held)
    offset = (touched.pointer.y - track.y - length / 2) / std::max(1.F, track.h - length) * spare;
  if (touched.focused && memory_.focus_shown) {
    while (take_key(Key::Up)) offset -= 54;
    while (take_key(Key::Down)) offset += 54;
  }
  offset = std::clamp(offset, 0.F, spare);
  canvas.box({track.x + 3, track.y + offset / spare * (track.h - length), 4, length},
             touched.hovered || touched.held ? theme.muted : theme.line, 2);
  return offset;
}

void Ui::shadow(Rect area, float radius) {
  for (const float spread : {2.F, 5.F, 9.F})
    canvas.outline(area.inset(-spread).moved(0, spread / 3),
                   Color{0, 0, 0, 255}.faded(theme.dark ? 0.13F : 0.035F), radius + spread, spread * 1.5F);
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
  shadow(card, 9);
  canvas.card(card, theme.dark ? theme.raised : theme.panel, theme.line, 9);
  return card;
}

}  // namespace warpwalk
