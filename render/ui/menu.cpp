// A button that opens a list.
#include "core/base/types.h"
#include "render/ui/imgui_bridge.h"
#include "render/ui/ui.h"

namespace warpwalk {
namespace {

constexpr float kMenuRow = 27, kMenuMargin = gap::kSnug;

void draw_menu_item(Canvas& canvas, Rect row, const MenuItem& item) {
  const Theme& theme = canvas.theme();
  const Rect mark = row.cut_left(tall::kControl);
  if (item.checked) canvas.icon(Icon::Check, mark.centre(), 10, theme.accent);
  row.cut_right(gap::kWide);
  row.cut_right(canvas.text(row, item.detail, {font::kSmall, theme.muted, Face::Regular, Align::Right}),
                gap::kUsual);
  canvas.text(row, item.label, {.size = font::kBody, .verbatim = item.verbatim});
}

}  // namespace

std::optional<std::size_t> Ui::menu(const std::string& name, Rect area, std::string_view label,
                                    const std::vector<MenuItem>& items) {
  const Touch touched = pill({name}, area, Emphasis::Plain);
  if (label.empty()) {
    canvas.icon(Icon::Menu, area.centre(), font::kBody, theme.text);
  } else {
    Rect inside = area.inset(gap::kWide - 1, 0);
    canvas.icon(Icon::Down, inside.cut_right(9, gap::kTight).centre(), 8, theme.muted);
    canvas.text(inside, label, {font::kBody, theme.text, Face::Regular, Align::Centre});
  }
  return list_at(name, touched.clicked, area, items);
}

// Where the rows go: on the roomier side of the button, in as many columns as that needs.
Grid Ui::place_menu(Rect button, const std::vector<MenuItem>& items) {
  constexpr float kMarkAndGaps = 62;
  const Rect window = canvas.bounds().inset(kMenuMargin);
  float width = button.w - 2 * kMenuMargin;
  for (const MenuItem& item : items)
    width = std::max(width, canvas.measure(item.label, {.size = font::kBody, .verbatim = item.verbatim}) +
                                canvas.measure(item.detail, {font::kSmall}) + kMarkAndGaps);
  const bool upwards = button.y > window.centre().y;
  const float room = (upwards ? button.y - window.y : window.bottom() - button.bottom()) - 3 * kMenuMargin;
  const std::size_t columns =
      divide_up(items.size(), static_cast<std::size_t>(std::max(1.F, room / kMenuRow)));
  const std::size_t rows = divide_up(items.size(), columns);
  Rect card{button.x, button.bottom() + kMenuMargin,
            std::min(window.w, width * static_cast<float>(columns) + 2 * kMenuMargin),
            kMenuRow * static_cast<float>(rows) + 2 * kMenuMargin};
  if (upwards) card.y = button.y - kMenuMargin - card.h;
  card.x = std::min(card.x, window.right() - card.w);
  return {card.inset(kMenuMargin), columns, rows};
}

std::optional<std::size_t> Ui::list_at(const std::string& name, bool opens, Rect button,
                                       const std::vector<MenuItem>& items) {
  if (items.empty() || canvas.is_hidden() || (!opens && !is_open(name))) return std::nullopt;
  if (opens) ImGui::OpenPopup(name.c_str());
  const Rect pixels = canvas.to_pixels(button);
  const auto above = canvas.floating();
  const Grid list = place_menu(canvas.from_pixels(pixels), items);
  place_next_window(canvas, list.area.inset(-kMenuMargin));
  if (!ImGui::BeginPopup(name.c_str(), kFixedWindow)) return std::nullopt;
  canvas.region({"menu.outside"}, canvas.bounds());
  floating_ground(list.area.inset(-kMenuMargin));

  std::optional<std::size_t> choice;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Rect place = list.area.column(i / list.rows, list.columns).row(i % list.rows, list.rows);
    if (items[i].starts_group && i % list.rows != 0)
      canvas.box({place.x + kMenuMargin, place.y, place.w - 2 * kMenuMargin, 1}, theme.line);
    if (row({name + ".item", i}, place.inset(0, 1.5F), false, TabStop::No).clicked) choice = i;
    if (ImGui::IsItemFocused() && (memory_.focus_shown || ImGui::GetIO().NavVisible)) {
      canvas.box(place.inset(0, 1.5F), theme.accent.faded(0.2F), corner::kCard);
      if (std::exchange(entered_, false)) choice = i;
    }
    draw_menu_item(canvas, place, items[i]);
  }
  if (choice)
    ImGui::CloseCurrentPopup();
  else
    shown_menu_ = name;
  ImGui::EndPopup();
  return choice;
}

}  // namespace warpwalk
