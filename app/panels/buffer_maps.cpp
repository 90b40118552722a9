#include "app/panels/buffer_maps.h"

#include <fmt/core.h>

#include "app/panels/buffer_sheet.h"
#include "core/base/text.h"
#include "render/stage/parts/cells.h"
#include "render/stage/parts/looks.h"

namespace warpwalk {
namespace {

// Shared memory keeps no record of its accesses, so there it is the values that show.
Color map_color(const PanelContext& panel, const BufferData& data, std::uint64_t index) {
  const Theme& theme = panel.theme;
  if (data.space == Space::Shared && data.number(panel.frame, index) != 0)
    return theme.tint(theme.shared, 0.55F);
  const std::uint8_t touches = data.touches(panel.frame, index);
  if ((touches & Touches::kWritten) != 0) return theme.tint(theme.good, 0.8F);
  return touches != 0 ? theme.tint(theme.accent, 0.42F) : mix(theme.raised, theme.line, 0.4F);
}

void draw_map_title(const PanelContext& panel, Rect title, std::size_t buffer) {
  const Theme& theme = panel.theme;
  const BufferData& data = panel.memory.buffers[buffer];
  const Touch touch = panel.ui.row({"buffer", buffer}, title.inset(-gap::kTight, 0), false);
  panel.ui.tip(
      touch,
      {fmt::format("`{} {}`. Open as a table, a heat map or an image. Below: blue has been read, green "
                   "written, and the selected warp's last access stands out.",
                   data.name, data.type)});
  if (touch.clicked) {
    panel.memory.open_buffer = buffer;
    panel.ask(action::ShowDialog{Dialog::Buffer});
  }
  panel.canvas.icon(Icon::StepForward, title.cut_right(8, gap::kTight).centre(), 8,
                    touch.hovered ? theme.text : theme.faint);
  title.cut_left(draw_array_name(panel.canvas, title, data.name, 12.5F, color_of(theme, data.space)),
                 gap::kUsual);
  panel.canvas.text_if_fits(title, {data.type, "[" + std::string(after(data.type, "["))},
                            {font::kSmall, theme.muted, Face::Mono});
}

// Returns the height used.
float draw_map(const PanelContext& panel, Rect area, std::size_t buffer) {
  const BufferData& data = panel.memory.buffers[buffer];
  BufferSheet sheet(data, area.inset(-gap::kTight, 0), 14);
  if (sheet.grid.gap > 0) sheet.grid = on_whole_pixels(panel.canvas, sheet.grid);
  if (sheet.grid.area.w < area.w) sheet.grid.area.x = area.x;
  sheet.grid.area.y = area.y;
  if (panel.canvas.visible(sheet.grid.area)) {
    sheet.paint(panel.canvas, [&](std::uint64_t index) { return map_color(panel, data, index); });
    sheet.touch(panel, {"map", buffer}, AccessMark::Filled);
  }
  return sheet.grid.area.h;
}

constexpr float kTitleHeight = 22, kMapGap = 7;

float map_height(Rect area, std::size_t count, std::size_t columns) {
  return std::clamp(area.h / static_cast<float>(divide_up(count, columns)) - kTitleHeight - kMapGap, 22.F,
                    84.F);
}

// Maps stand side by side where one below another would be too low. A matrix keeps its shape, so needs more.
std::size_t map_columns(Rect area, const std::vector<BufferData>& buffers) {
  constexpr float kNarrowest = 68;
  const bool has_matrix =
      std::ranges::any_of(buffers, [](const BufferData& data) { return data.columns != 0; });
  const float wanted = has_matrix ? 56 : 32;
  std::size_t columns = 1;
  while (columns < buffers.size() && map_height(area, buffers.size(), columns) < wanted &&
         area.w / static_cast<float>(columns + 1) >= kNarrowest)
    ++columns;
  return columns;
}

}  // namespace

void draw_buffer_maps(const PanelContext& panel, Rect area) {
  const std::size_t count = panel.memory.buffers.size();
  if (count == 0) return;
  draw_selected_cell(panel, area, "map");
  const std::size_t columns = map_columns(area, panel.memory.buffers);
  const float height = map_height(area, count, columns);
  panel.ui.scrolling("buffers", area, [&](Rect room) {
    const float top = room.y;
    for (std::size_t first = 0; first < count; first += columns) {
      float tallest = 0;
      for (std::size_t buffer = first; buffer < std::min(count, first + columns); ++buffer) {
        Rect place = room.column(buffer - first, columns, gap::kLoose);
        draw_map_title(panel, place.cut_top(kTitleHeight - 2, gap::kHair), buffer);
        tallest = std::max(tallest, draw_map(panel, {place.x, place.y, place.w, height}, buffer));
      }
      room.cut_top(kTitleHeight + tallest, kMapGap);
    }
    return room.y - top - kMapGap;
  });
}

}  // namespace warpwalk
