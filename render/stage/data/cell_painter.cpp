#include "render/stage/data/cell_painter.h"

#include <fmt/core.h>

#include <cmath>

#include "core/narration/words.h"

namespace warpwalk {
namespace {

constexpr float kDigitWidth = 0.61F;  // In multiples of the text's size.
constexpr float kLargestNumber = 19;

float least_number_size(const Canvas& canvas) { return std::max(10.5F, 9.2F * canvas.pixel()); }

float size_for(Point cell, std::size_t characters) {
  const float for_width =
      (cell.x - std::clamp(cell.x * 0.14F, 2.5F, 12.F)) / (kDigitWidth * static_cast<float>(characters));
  return std::min({kLargestNumber, std::max(cell.y * 0.46F, std::min(cell.y * 0.8F, 12.F)), for_width});
}

// Smaller cells are read by their shades alone.
bool has_room_for_dots(Point cell) { return cell.x >= 6 && cell.y >= 10; }

std::string brief_number(double number, std::size_t room) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
  std::string text =
      is_whole ? fmt::format("{:.0f}", number + 0.0) : short_number(number, std::min<std::size_t>(room, 6));
  if (!is_whole && text.size() > room && room >= 3 && text.starts_with("0.")) text.erase(0, 1);
  if (!is_whole) return text.size() <= room && (room >= 3 || std::abs(number) >= 10) ? text : "";
  for (const auto& [unit, sign] : {std::pair{1e3, 'k'}, {1e6, 'M'}, {1e9, 'G'}})
    if (text.size() > room && std::abs(number) >= unit && room >= 3) {
      text = fmt::format("{:.1f}{}", number / unit, sign);
      if (text.size() > room && std::abs(number) >= 10 * unit)
        text = fmt::format("{:.0f}{}", number / unit, sign);
    }
  return text.size() <= room ? text : "";
}

struct Visible {
  std::uint64_t first = 0, end = 0;
};

Visible visible_part(float start, float pitch, std::uint64_t count, float from, float until) {
  const auto at = [&](float place) {
    return static_cast<std::uint64_t>(std::clamp((place - start) / pitch, 0.F, static_cast<float>(count)));
  };
  return {at(from), std::min(count, at(until) + 1)};
}

// The channels of a pixel each bring their own share of its colour; other parts are averaged.
Color item_color(const Sheet& sheet, std::uint64_t first, const CellPaint& paint) {
  const Paint lead = paint(first);
  if (sheet.parts == 1 || !sheet.shows(first + sheet.parts - 1)) return lead.fill;
  if (lead.is_channel) return {lead.fill.r, paint(first + 1).fill.g, paint(first + 2).fill.b, 255};
  Color mean = lead.fill;
  for (std::uint32_t part = 1; part < sheet.parts; ++part)
    mean = mix(mean, paint(first + part).fill, 1 / static_cast<float>(part + 1));
  return mean;
}

void draw_as_image(Canvas& canvas, const Sheet& sheet, Visible across, Visible down, const CellPaint& paint) {
  constexpr double kMostSamples = 120'000;
  Bounds shown;
  shown.add(sheet.place(across.first, down.first));
  shown.add(sheet.place(across.end - 1, down.end - 1));
  const std::uint64_t columns = across.end - across.first, rows = down.end - down.first;
  const double width = std::min<double>(columns, std::ceil(shown.rect->w / canvas.pixel()));
  const double height = std::min<double>(rows, std::ceil(shown.rect->h / canvas.pixel()));
  const double thinning = std::min(1.0, std::sqrt(kMostSamples / (width * height)));
  Image image{std::max(1, static_cast<int>(width * thinning)),
              std::max(1, static_cast<int>(height * thinning))};
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x) {
      const auto cell =
          sheet.cell_in(across.first + x * columns / image.width, down.first + y * rows / image.height);
      image.pixels.push_back(cell ? item_color(sheet, *cell, paint) : Color{});
    }
  canvas.image(*shown.rect, std::move(image));
}

}  // namespace

bool has_room_for(const Canvas& canvas, Point cell_size, std::size_t characters) {
  return size_for(cell_size, characters) >= least_number_size(canvas);
}

std::size_t characters_of(double number) { return std::max<std::size_t>(1, brief_number(number, 7).size()); }

void draw_number(Canvas& canvas, Rect cell, double number, Color ink, std::size_t usual_characters) {
  const Point size{cell.w, cell.h};
  std::size_t room = std::max(characters_of(number), usual_characters);
  while (room > 0 && !has_room_for(canvas, size, room)) --room;
  const std::string text = room > 0 ? brief_number(number, room) : "";
  if (text.empty()) return draw_number_dots(canvas, cell, ink);
  canvas.text(cell, text, {size_for(size, room), ink, Face::Mono, Align::Centre, true});
}

void draw_number_dots(Canvas& canvas, Rect cell, Color ink) {
  constexpr float kDot = 2, kPitch = 4;
  if (!has_room_for_dots({cell.w, cell.h})) return;
  const int each_side = cell.w >= 4 * kPitch ? 1 : 0;
  for (int dot = -each_side; dot <= each_side; ++dot)
    canvas.box(Rect::around(cell.centre() + Point{kPitch * static_cast<float>(dot), 0}, kDot, kDot),
               ink.faded(0.8F), kDot / 2);
}

Color highlight_of(const Theme& theme) { return theme.dark ? theme.shared : Color::hex(0xf2c521); }

Color ink_on(const Theme& theme, Color fill, bool faint) {
  const bool is_light = 0.3F * fill.r + 0.59F * fill.g + 0.11F * fill.b > (theme.dark ? 116 : 140);
  if (is_light == theme.dark) return theme.on_accent;
  return faint ? theme.muted : theme.text;
}

Rect cell_face(const Canvas& canvas, Rect cell) {
  const float side = std::min(cell.w, cell.h);
  return cell.inset(std::clamp(side * 0.035F, std::min(0.5F * canvas.pixel(), side * 0.13F),
                               std::max(1.5F, canvas.pixel())));
}

void draw_cells(Canvas& canvas, const Sheet& sheet, Rect window, const CellPaint& paint) {
  constexpr float kLeastBoxPixels = 3.9F;
  const Point pitch = sheet.pitch(), size = sheet.cell_size();
  const Visible across = visible_part(sheet.area.x, pitch.x, sheet.columns, window.x, window.right());
  const Visible down = visible_part(sheet.area.y, pitch.y, sheet.rows, window.y, window.bottom());
  if (across.first >= across.end || down.first >= down.end) return;
  if (std::min(pitch.x, pitch.y) < kLeastBoxPixels * canvas.pixel())
    return draw_as_image(canvas, sheet, across, down, paint);
  const bool shows_parts = sheet.stacks_parts ? has_room_for(canvas, size, 3) : size.x >= 3 * canvas.pixel();
  const float radius = std::min(3.F, std::min(size.x, size.y) * 0.1F);
  std::vector<std::pair<Rect, Paint>> numbered;
  std::size_t characters = 1;
  for (std::uint64_t row = down.first; row < down.end; ++row)
    for (std::uint64_t column = across.first; column < across.end; ++column) {
      const auto item = sheet.cell_in(column, row);
      if (item && sheet.parts > 1 && !shows_parts) {
        canvas.box(cell_face(canvas, sheet.place(column, row)), item_color(sheet, *item, paint), radius);
        continue;
      }
      for (std::uint64_t cell = item.value_or(0); item && cell < *item + sheet.parts && sheet.shows(cell);
           ++cell) {
        const Paint look = paint(cell);
        canvas.box(cell_face(canvas, sheet.rect_of(cell)), look.fill, radius);
        if (!look.number || !has_room_for_dots(size)) continue;
        characters = std::max(characters, characters_of(*look.number));
        numbered.emplace_back(sheet.rect_of(cell), look);
      }
    }
  // A sheet in which only the short numbers show would say that they are the ones that matter.
  const bool shows_numbers = has_room_for(canvas, size, std::min<std::size_t>(characters, 3));
  for (const auto& [rect, look] : numbered) {
    const Color ink = ink_on(canvas.theme(), look.fill, look.faint);
    if (shows_numbers)
      draw_number(canvas, rect, *look.number, ink, characters);
    else
      draw_number_dots(canvas, rect, ink);
  }
}

void draw_ring(Canvas& canvas, Rect around, Color color, float thickness) {
  constexpr float kLeastSide = 5;
  const Rect ring =
      Rect::around(around.centre(), std::max(around.w, kLeastSide), std::max(around.h, kLeastSide));
  canvas.outline(ring.inset(-thickness), color, corner::kRow, thickness);
}

}  // namespace warpwalk
