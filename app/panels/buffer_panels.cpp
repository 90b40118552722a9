// Buffers as small maps of what has been read and written, and at full size as tables, heat maps and images.
#include "app/panels/panels.h"
#include "core/base/phrases.h"
#include "render/stage/parts/cells.h"
#include "render/stage/parts/looks.h"

namespace warpwalk {
namespace {

// Numbers laid out in rows, where each cell drawn stands for a square of `stride` by `stride` of them.
struct Sheet {
  const BufferData& data;
  std::uint64_t columns, rows, stride = 1;
  Grid grid;

  Sheet(const BufferData& buffer, Rect area, float largest_cell) : data(buffer), columns(buffer.columns) {
    constexpr std::uint64_t kMostCells = 40'000;
    if (columns == 0)
      columns = std::bit_floor(static_cast<std::uint64_t>(
          std::max(1.F, 1.42F * std::sqrt(static_cast<float>(data.count) * area.w / area.h))));
    columns = std::min(columns, data.count);
    rows = divide_up(data.count, columns);
    const float side =
        std::min({largest_cell, area.w / static_cast<float>(columns), area.h / static_cast<float>(rows)});
    while (side * static_cast<float>(stride) < 1.5F || columns / stride * (rows / stride) > kMostCells)
      stride *= 2;
    const float wide =
        buffer.columns == 0 ? std::min(largest_cell, area.w / static_cast<float>(columns)) : side;
    grid = {{area.x, area.y, std::max(2.F, wide * static_cast<float>(columns)),
             std::max(2.F, side * static_cast<float>(rows))},
            divide_up(columns, stride),
            divide_up(rows, stride),
            side >= 3.2F && data.count <= 2048 ? 1.F : 0.F};
  }

  [[nodiscard]] Rect place_of(std::uint64_t index) const {
    return grid.cell(index / columns / stride * grid.columns + index % columns / stride);
  }
  [[nodiscard]] std::optional<std::uint64_t> index_at(Point point) const {
    if (!grid.area.contains(point)) return std::nullopt;
    const auto index =
        static_cast<std::uint64_t>((point.y - grid.area.y) / grid.area.h * static_cast<float>(rows)) *
            columns +
        static_cast<std::uint64_t>((point.x - grid.area.x) / grid.area.w * static_cast<float>(columns));
    return index < data.count ? std::optional(index) : std::nullopt;
  }
  void each(const std::function<void(std::size_t cell, std::uint64_t index)>& visit) const {
    for (std::size_t cell = 0; cell < grid.columns * grid.rows; ++cell)
      if (const std::uint64_t index = (cell / grid.columns * columns + cell % grid.columns) * stride;
          index < data.count)
        visit(cell, index);
  }
  void paint(Canvas& canvas, const std::function<Color(std::uint64_t)>& color_at) const {
    if (grid.gap > 0)
      return each(
          [&](std::size_t cell, std::uint64_t index) { canvas.box(grid.cell(cell), color_at(index), 1.2F); });
    Image image{static_cast<int>(grid.columns), static_cast<int>(grid.rows),
                std::vector<Color>(grid.columns * grid.rows)};
    each([&](std::size_t cell, std::uint64_t index) { image.pixels[cell] = color_at(index); });
    canvas.image(grid.area, std::move(image));
  }
};

void select_cell(const PanelContext& panel, const BufferData& data, std::uint64_t index) {
  Selection selection = panel.frame.selection;
  const Cell cell = data.cell_of(panel.frame, index);
  selection.cell = selection.cell == cell ? std::nullopt : std::optional(cell);
  panel.select(selection);
}

std::string cell_sentence(const Frame& frame, const BufferData& data, std::uint64_t index) {
  return fmt::format("{} = {}", cell_name(*frame.loaded, data.cell_of(frame, index)),
                     data.text(frame, index, 12));
}

// The selected warp's access, the watchpoints and the selection.
void draw_cell_marks(const PanelContext& panel, const BufferData& data,
                     const std::function<Rect(std::uint64_t)>& place_of, bool filled) {
  const Frame& frame = panel.frame;
  if (frame.access && !frame.ended()) {
    const Access& access = frame.access->accesses.front();
    for (const unsigned lane : access.footprint.active) {
      const auto index = access.space == Space::Local
                             ? std::nullopt
                             : data.index_at(access.space, access.footprint.address[lane]);
      if (index && filled)
        panel.canvas.box(place_of(*index),
                         mix(panel.theme.text, panel.theme.accent, panel.theme.dark ? 0.F : 0.7F), 1.2F);
      if (index && !filled) panel.canvas.outline(place_of(*index), panel.theme.good, 2);
    }
  }
  for (const Cell& cell : frame.stops.cells)
    if (const auto index = data.index_at(cell.space, cell.address))
      panel.canvas.outline(place_of(*index).inset(-2), panel.theme.bad, 6, 2);
  if (const auto& cell = frame.selection.cell)
    if (const auto index = data.index_at(cell->space, cell->address))
      panel.canvas.outline(place_of(*index).inset(-2), panel.theme.text, 2, 1.6F);
}

void touch_sheet(const PanelContext& panel, const RegionId& id, const Sheet& sheet, bool filled) {
  draw_cell_marks(panel, sheet.data, [&](std::uint64_t index) { return sheet.place_of(index); }, filled);
  const Touch touch = panel.ui.touch(id, sheet.grid.area);
  const auto index = sheet.index_at(touch.pointer);
  if (touch.hovered && index)
    panel.ui.tip(touch, {"`" + cell_sentence(panel.frame, sheet.data, *index) + "`"});
  if (touch.clicked && index) select_cell(panel, sheet.data, *index);
}

// Takes its room from `area`, if a cell is selected.
void draw_selected_cell(const PanelContext& panel, Rect& area, const std::string& name) {
  const auto cell = panel.frame.selection.cell;
  for (const BufferData& data : panel.state.buffers) {
    const auto index = cell ? data.index_at(cell->space, cell->address) : std::nullopt;
    if (!index) continue;
    const bool one_row = area.w > 500;
    Rect card = area.cut_bottom(one_row ? 32 : 52, 6);
    panel.canvas.box(card, panel.theme.raised, 6);
    card = card.inset(10, 4);
    const auto clip = panel.canvas.cropped(card.inset(-8, 0));
    panel.canvas.text(one_row ? card : card.cut_top(22), cell_sentence(panel.frame, data, *index),
                      {13, {}, Face::MonoBold});
    const bool watched = std::ranges::find(panel.frame.stops.cells, *cell) != panel.frame.stops.cells.end();
    if (panel.link({name + ".watch"}, card, watched ? "Unwatch" : "Watch",
                   "Stop playing whenever it is written (Shift+B)"))
      panel.desk.toggle_watchpoint(*cell);
    if (panel.link({name + ".writer"}, card, "Who wrote it?", "Go to its last write (U)")) {
      panel.desk.send(command::GoToLastWrite{*cell});
      panel.desk.close_dialog();
    }
    return;
  }
}

void draw_table(const PanelContext& panel, Rect area, const BufferData& data) {
  constexpr float kRow = 24;
  constexpr std::uint64_t kPageRows = 4096;  // More would lose rows to the rounding of a scroll offset.
  const std::uint64_t fit = std::bit_floor(static_cast<std::uint64_t>(std::max(1.F, (area.w - 70) / 52)));
  const std::uint64_t columns = data.columns != 0 && static_cast<float>(data.columns) * 38 <= area.w - 70
                                    ? data.columns
                                : data.leaves.size() <= fit ? fit / data.leaves.size() * data.leaves.size()
                                                            : fit;
  const std::uint64_t rows = divide_up(data.count, columns);
  double& page = panel.state.table_page;
  const auto last_page = static_cast<double>(divide_up(rows, kPageRows) - 1);
  page = std::min(page, last_page);
  if (last_page > 0) panel.ui.slider({"table.page"}, area.cut_bottom(24, 4), page, 0, last_page, 1);
  const std::uint64_t first = static_cast<std::uint64_t>(page) * kPageRows;
  const std::uint64_t shown = std::min(kPageRows, rows - first);
  const float offset = panel.ui.scroll("table." + data.name, area, kRow * static_cast<float>(shown));
  const auto clip = panel.canvas.cropped(area);
  const auto place_of = [&](std::uint64_t index) {
    const auto row = static_cast<std::int64_t>(index / columns - first);
    return Rect{area.x + 74, area.y + kRow * static_cast<float>(row) - offset, area.w - 78, kRow - 2}.column(
        index % columns, columns, 2);
  };
  for (auto row = static_cast<std::uint64_t>(offset / kRow);
       row < shown && kRow * static_cast<float>(row) < offset + area.h; ++row) {
    const std::uint64_t start = (first + row) * columns;
    panel.canvas.text({area.x, place_of(start).y, 66, kRow - 2},
                      fmt::format("[{}]", start / data.leaves.size()),
                      {12, panel.theme.muted, Face::Mono, Align::Right});
    for (std::uint64_t index = start; index < std::min(start + columns, data.count); ++index) {
      const Rect cell = place_of(index);
      const bool written = (data.touches(panel.frame, index) & Touches::kWritten) != 0;
      panel.canvas.box(cell, written ? panel.theme.tint(panel.theme.good) : panel.theme.raised, 3);
      panel.canvas.text(cell.inset(3, 0),
                        data.text(panel.frame, index, static_cast<unsigned>((cell.w - 6) / 7.2F)),
                        {12, {}, written ? Face::MonoBold : Face::Mono, Align::Right});
      if (panel.ui.touch({"cell", index}, cell).clicked) select_cell(panel, data, index);
    }
  }
  draw_cell_marks(panel, data, place_of, false);
}

// Rises steadily in lightness, so that it reads the same without colour.
Color heat(float t) {
  constexpr std::array kStops{Color::hex(0x1b1740), Color::hex(0x3b528b), Color::hex(0x21918c),
                              Color::hex(0x5ec962), Color::hex(0xfde725)};
  const float at = std::clamp(t, 0.F, 0.9999F) * 4;
  return mix(kStops[static_cast<int>(at)], kStops[static_cast<int>(at) + 1], at - std::floor(at));
}

void draw_values(const PanelContext& panel, Rect area, BufferData data, bool as_image) {
  Rect key = area.cut_bottom(18, 10).with_width(420);
  const std::size_t channels =
      as_image && data.leaves.size() >= 3 && data.leaves.size() <= 4 ? data.leaves.size() : 1;
  const auto side =
      static_cast<std::uint64_t>(std::sqrt(static_cast<double>(data.count) / static_cast<double>(channels)));
  if (data.columns == 0 && side * side * channels == data.count) data.columns = side * channels;
  BufferData pixels = data;
  if (channels > 1) {
    pixels.leaves.resize(1);
    pixels.count /= channels;
    pixels.columns /= channels;
  }
  Sheet sheet(pixels, area, 56);
  sheet.grid.area = Rect::around(area.centre(), sheet.grid.area.w, sheet.grid.area.h);
  if (as_image) sheet.grid.gap = 0;
  double low = HUGE_VAL, high = -HUGE_VAL;
  sheet.each([&](std::size_t, std::uint64_t index) {
    for (std::size_t channel = 0; channel < std::min<std::size_t>(channels, 3); ++channel) {
      const double value = data.number(panel.frame, index * channels + channel);
      if (!std::isfinite(value)) continue;
      low = std::min(low, value);
      high = std::max(high, value);
    }
  });
  if (low == high) {  // Equal values are still told from zeros.
    low = std::min(low, 0.0);
    high = std::max(high, 0.0);
  }
  const auto level = [&](std::uint64_t index) {
    return high > low ? static_cast<float>((data.number(panel.frame, index) - low) / (high - low)) : 0;
  };
  const auto shade = [&](float t) {
    return as_image ? mix(Color::hex(0), Color::hex(0xffffff), t) : heat(t);
  };
  sheet.paint(panel.canvas, [&](std::uint64_t index) {
    if (!std::isfinite(data.number(panel.frame, index * channels))) return panel.theme.bad;
    const auto part = [&](std::size_t channel) {
      return std::isfinite(level(index * channels + channel)) ? shade(level(index * channels + channel)).r
                                                              : std::uint8_t{0};
    };
    return channels == 1 ? shade(level(index)) : Color{part(0), part(1), part(2), 255};
  });
  touch_sheet(panel, {"sheet"}, sheet, false);
  panel.canvas.text(key.cut_left(90, 8), short_number(low, 9),
                    {12.5F, panel.theme.muted, Face::Mono, Align::Right});
  panel.canvas.text(key.cut_right(90, 8), short_number(high, 9), {12.5F, panel.theme.muted, Face::Mono});
  Image ramp{64, 1};
  for (int i = 0; i < ramp.width; ++i) ramp.pixels.push_back(shade(static_cast<float>(i) / 63));
  panel.canvas.image(key.with_height(10), std::move(ramp));
}

}  // namespace

void draw_buffer_maps(const PanelContext& panel, Rect area) {
  const Theme& theme = panel.theme;
  const std::vector<BufferData>& buffers = panel.state.buffers;
  if (buffers.empty()) return;
  const Color unused = mix(theme.raised, theme.line, 0.4F);
  draw_selected_cell(panel, area, "map");
  const float each = std::clamp(area.h / static_cast<float>(buffers.size()) - 29, 22.F, 84.F);
  panel.ui.scrolling("buffers", area, [&](Rect room) {
    const float top = room.y;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
      const BufferData& data = buffers[i];
      Rect title = room.cut_top(20, 2);
      const Touch touch = panel.ui.control({"buffer", i}, title);
      panel.ui.tip(touch, {"Open as a table, a heat map or an image. Below: blue has been read, green "
                           "written, and the selected warp's last access stands out."});
      if (touch.clicked) {
        panel.state.open_buffer = i;
        panel.desk.dialog = Dialog::Buffer;
      }
      const Color color = color_of(theme, data.space);
      panel.canvas.icon(Icon::StepForward, title.cut_right(8, 4).centre(), 8,
                        touch.hovered ? theme.text : theme.faint);
      title.cut_left(panel.canvas.text(title, data.name, {12.5F, color, Face::MonoBold}), 8);
      panel.canvas.text(title, data.type, {12, theme.muted, Face::Mono});
      Sheet sheet(data, Rect{room.x, room.y, room.w, each}.inset(-4, 0), 14);
      if (sheet.grid.gap > 0) sheet.grid = on_whole_pixels(panel.canvas, sheet.grid);
      if (sheet.grid.area.w < room.w) sheet.grid.area.x = room.x;
      sheet.grid.area.y = room.y;
      room.cut_top(sheet.grid.area.h, 7);
      if (!panel.canvas.visible(sheet.grid.area)) continue;
      sheet.paint(panel.canvas, [&](std::uint64_t index) {
        if (data.space == Space::Shared)
          return data.number(panel.frame, index) != 0 ? theme.tint(color, 0.55F) : unused;
        const std::uint8_t touches = data.touches(panel.frame, index);
        return (touches & Touches::kWritten) != 0 ? theme.tint(theme.good, 0.8F)
               : touches != 0                     ? theme.tint(theme.accent, 0.42F)
                                                  : unused;
      });
      touch_sheet(panel, {"map", i}, sheet, true);
    }
    return room.y - top - 7;
  });
}

void draw_buffer(const PanelContext& panel, Rect area, const BufferData& data, int way) {
  way == 0 ? draw_table(panel, area, data) : draw_values(panel, area, data, way == 2);
}

void draw_buffer_dialog(const PanelContext& panel) {
  constexpr std::array<std::string_view, 3> kWays{"Table", "Heat map", "Image"};
  if (panel.state.open_buffer >= panel.state.buffers.size()) return panel.desk.close_dialog();
  const BufferData& data = panel.state.buffers[panel.state.open_buffer];
  Rect area = panel.ui.dialog(1020, 660, fmt::format("`{}`   `{}`", data.name, data.type));
  Rect bar = area.cut_top(28, 12);
  if (panel.ui.button({"close"}, bar.cut_right(80, 12), "Close")) panel.desk.close_dialog();
  panel.canvas.text(bar, fmt::format("at cycle {}", with_commas(panel.frame.now)),
                    {13.5F, panel.theme.muted, Face::Regular, Align::Right});
  panel.ui.tabs("way", bar, kWays, panel.state.buffer_tab);
  draw_selected_cell(panel, area, "sheet");
  draw_buffer(panel, area, data, panel.state.buffer_tab);
}

}  // namespace warpwalk
