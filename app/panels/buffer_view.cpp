#include "app/panels/buffer_view.h"

#include <fmt/core.h>

#include "app/panels/buffer_sheet.h"
#include "app/panels/cell_selection.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

// The buffer's own rows if they fit, or else whole elements.
std::uint64_t table_columns(const BufferData& data, float width) {
  constexpr float kLeastCell = 38, kUsualCell = 52;
  if (data.columns != 0 && static_cast<float>(data.columns) * kLeastCell <= width) return data.columns;
  const std::uint64_t fit = std::bit_floor(static_cast<std::uint64_t>(std::max(1.F, width / kUsualCell)));
  return data.leaves.size() <= fit ? fit / data.leaves.size() * data.leaves.size() : fit;
}

void draw_table(const PanelContext& panel, Rect area, const BufferData& data) {
  constexpr float kRow = 24;
  constexpr std::uint64_t kPageRows = 4096;  // More would lose rows to the rounding of a scroll offset.
  const std::uint64_t columns = table_columns(data, area.w - 70);
  const std::uint64_t rows = divide_up(data.count, columns);
  double& page = panel.memory.table_page;
  const auto last_page = static_cast<double>(divide_up(rows, kPageRows) - 1);
  page = std::min(page, last_page);
  if (last_page > 0) panel.ui.slider({"table.page"}, area.cut_bottom(24, gap::kTight), page, 0, last_page, 1);
  const std::uint64_t first = static_cast<std::uint64_t>(page) * kPageRows;
  const std::uint64_t shown = std::min(kPageRows, rows - first);
  const Ui::Pane pane = panel.ui.scroll("table." + data.name, area, kRow * static_cast<float>(shown));
  const float offset = pane.offset;
  const auto place_of = [&](std::uint64_t index) {
    const auto row = static_cast<std::int64_t>(index / columns - first);
    return Rect{area.x + 74, area.y + kRow * static_cast<float>(row) - offset, area.w - 78, kRow - 2}.column(
        index % columns, columns, gap::kHair);
  };
  for (auto row = static_cast<std::uint64_t>(offset / kRow);
       row < shown && kRow * static_cast<float>(row) < offset + area.h; ++row) {
    const std::uint64_t start = (first + row) * columns;
    panel.canvas.text({area.x, place_of(start).y, 66, kRow - 2},
                      fmt::format("[{}]", start / data.leaves.size()),
                      {font::kSmall, panel.theme.muted, Face::Mono, Align::Right});
    for (std::uint64_t index = start; index < std::min(start + columns, data.count); ++index) {
      const Rect cell = place_of(index);
      const bool written = (data.touches(panel.frame, index) & Touches::kWritten) != 0;
      panel.canvas.box(cell, written ? panel.theme.tint(panel.theme.good) : panel.theme.raised, 3);
      panel.canvas.text(cell.inset(gap::kHair, 0),
                        data.text(panel.frame, index, static_cast<unsigned>((cell.w - 6) / 7.2F)),
                        {font::kSmall, {}, written ? Face::MonoBold : Face::Mono, Align::Right});
      // A lesson may show several tables, whose cells then share their ids.
      const Touch touch = panel.ui.touch({"cell", index}, cell);
      if (touch.clicked && cell.contains(touch.pointer)) select_cell(panel, data, index);
    }
  }
  draw_cell_marks(panel, data, place_of, AccessMark::Outlined);
}

// Rises steadily in lightness, so that it reads the same without colour.
Color heat(float t) {
  constexpr std::array kStops{Color::hex(0x1b1740), Color::hex(0x3b528b), Color::hex(0x21918c),
                              Color::hex(0x5ec962), Color::hex(0xfde725)};
  const float at = std::clamp(t, 0.F, 0.9999F) * 4;
  return mix(kStops[static_cast<int>(at)], kStops[static_cast<int>(at) + 1], at - std::floor(at));
}

Color shade(BufferView view, float level) {
  return view == BufferView::Image ? mix(Color::hex(0), Color::hex(0xffffff), level) : heat(level);
}

struct ValueRange {
  double low = HUGE_VAL, high = -HUGE_VAL;

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  // From 0 to 1.
  [[nodiscard]] float level_of(double value) const {
    return high > low && std::isfinite(value) ? static_cast<float>((value - low) / (high - low)) : 0;
  }
};

void draw_shade_key(const PanelContext& panel, Rect key, ValueRange range, BufferView view) {
  panel.canvas.text(key.cut_left(90, gap::kUsual), short_number(range.low, 9),
                    {font::kSmall, panel.theme.muted, Face::Mono, Align::Right});
  panel.canvas.text(key.cut_right(90, gap::kUsual), short_number(range.high, 9),
                    {font::kSmall, panel.theme.muted, Face::Mono});
  Image ramp{64, 1};
  for (int i = 0; i < ramp.width; ++i) ramp.pixels.push_back(shade(view, static_cast<float>(i) / 63));
  panel.canvas.image(key.with_height(10), std::move(ramp));
}

// The first channel of each pixel, as a square if that comes out even and it has no other shape.
BufferData pixels_of(BufferData data, std::size_t channels) {
  if (channels > 1) data.leaves.resize(1);
  data.count /= channels;
  data.columns /= channels;
  const auto side = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(data.count)));
  if (data.columns == 0 && side * side == data.count) data.columns = side;
  return data;
}

// In an image, elements of three or four numbers are colours.
void draw_shaded(const PanelContext& panel, Rect area, const BufferData& data, BufferView view) {
  const Rect key = area.cut_bottom(18, gap::kUsual).with_width(420);
  const bool in_color = view == BufferView::Image && (data.leaves.size() == 3 || data.leaves.size() == 4);
  const std::size_t channels = in_color ? data.leaves.size() : 1;
  const auto value = [&](std::uint64_t pixel, std::size_t channel) {
    return data.number(panel.frame, pixel * channels + channel);
  };
  const BufferData pixels = pixels_of(data, channels);
  BufferSheet sheet(pixels, area, 56);
  sheet.grid.area = Rect::around(area.centre(), sheet.grid.area.w, sheet.grid.area.h);
  if (view == BufferView::Image) sheet.grid.gap = 0;

  ValueRange range;
  sheet.each([&](std::size_t, std::uint64_t pixel) {
    for (std::size_t channel = 0; channel < std::min<std::size_t>(channels, 3); ++channel)
      if (const double number = value(pixel, channel); std::isfinite(number)) range.add(number);
  });
  if (range.low >= range.high) range.add(0);  // Equal values are still told from zeros.

  sheet.paint(panel.canvas, [&](std::uint64_t pixel) {
    if (!std::isfinite(value(pixel, 0))) return panel.theme.bad;
    const auto shade_of = [&](std::size_t channel) {
      return shade(view, range.level_of(value(pixel, channel)));
    };
    return in_color ? Color{shade_of(0).r, shade_of(1).g, shade_of(2).b, 255} : shade_of(0);
  });
  sheet.touch(panel, {"sheet"}, AccessMark::Outlined);
  draw_shade_key(panel, key, range, view);
}

}  // namespace

void draw_buffer(const PanelContext& panel, Rect area, const BufferData& data, BufferView view) {
  if (data.space == Space::Shared && !panel.frame.block) {
    panel.canvas.paragraph(area.with_height(std::min(area.h, 40.F)),
                           "No block is running here, and shared memory lasts only as long as its block.",
                           {font::kLead, panel.theme.muted, Face::Regular, Align::Centre});
    return;
  }
  view == BufferView::Table ? draw_table(panel, area, data) : draw_shaded(panel, area, data, view);
}

std::string buffer_title(const BufferData& data) { return fmt::format("`{}`   `{}`", data.name, data.type); }

}  // namespace warpwalk
