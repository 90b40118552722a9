#include "app/panels/buffer_maps.h"

#include "app/panels/buffer_sheet.h"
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
  const BufferData& data = panel.state.buffers[buffer];
  const Touch touch = panel.ui.control({"buffer", buffer}, title);
  panel.ui.tip(touch, {"Open as a table, a heat map or an image. Below: blue has been read, green "
                       "written, and the selected warp's last access stands out."});
  if (touch.clicked) {
    panel.state.open_buffer = buffer;
    panel.desk.dialog = Dialog::Buffer;
  }
  panel.canvas.icon(Icon::StepForward, title.cut_right(8, 4).centre(), 8,
                    touch.hovered ? theme.text : theme.faint);
  title.cut_left(panel.canvas.text(title, data.name, {12.5F, color_of(theme, data.space), Face::MonoBold}),
                 8);
  panel.canvas.text(title, data.type, {12, theme.muted, Face::Mono});
}

// Returns the height used.
float draw_map(const PanelContext& panel, Rect area, std::size_t buffer) {
  const BufferData& data = panel.state.buffers[buffer];
  BufferSheet sheet(data, area.inset(-4, 0), 14);
  if (sheet.grid.gap > 0) sheet.grid = on_whole_pixels(panel.canvas, sheet.grid);
  if (sheet.grid.area.w < area.w) sheet.grid.area.x = area.x;
  sheet.grid.area.y = area.y;
  if (panel.canvas.visible(sheet.grid.area)) {
    sheet.paint(panel.canvas, [&](std::uint64_t index) { return map_color(panel, data, index); });
    sheet.touch(panel, {"map", buffer}, AccessMark::Filled);
  }
  return sheet.grid.area.h;
}

}  // namespace

void draw_buffer_maps(const PanelContext& panel, Rect area) {
  const std::size_t count = panel.state.buffers.size();
  if (count == 0) return;
  draw_selected_cell(panel, area, "map");
  const float each = std::clamp(area.h / static_cast<float>(count) - 29, 22.F, 84.F);
  panel.ui.scrolling("buffers", area, [&](Rect room) {
    const float top = room.y;
    for (std::size_t buffer = 0; buffer < count; ++buffer) {
      draw_map_title(panel, room.cut_top(20, 2), buffer);
      room.cut_top(draw_map(panel, {room.x, room.y, room.w, each}, buffer), 7);
    }
    return room.y - top - 7;
  });
}

}  // namespace warpwalk
