#include "render/stage/data/owners_wires.h"

namespace warpwalk {
namespace {

// The thread's cells in a sheet, if they lie together.
std::optional<Rect> thread_place(const OwnersSheet& sheet) {
  Bounds bounds;
  for (const std::uint64_t cell : sheet.threads_cells) bounds.add(sheet, cell);
  const Point size = sheet.cell_size();
  const float covered = size.x * size.y * static_cast<float>(sheet.threads_cells.size());
  return bounds.rect && bounds.rect->w * bounds.rect->h < 2 * covered ? bounds.rect : std::nullopt;
}

// Where a wire meets a place: in the middle of its side, or below it if other cells are in the way.
Point wire_end(const OwnersSheet& sheet, Rect place, bool at_right) {
  const float beyond = at_right ? sheet.area.right() - place.right() : place.x - sheet.area.x;
  return beyond < sheet.cell_size().x / 2 ? place.at(at_right ? 1 : 0, 0.5F) : place.at(0.5F, 1);
}

// The upright track at the left of a sheet's column.
float track_left_of(const DataContext& data, const std::vector<OwnersSheet>& sheets,
                    const OwnersSheet& sheet) {
  constexpr float kLongestLabel = 380, kClearance = 8;
  if (sheet.box.x > sheets.front().box.x) return sheet.box.x - kOwnersColumnGap * data.zoom / 2;
  float left = sheet.box.right() - kLongestLabel;
  for (const OwnersSheet& other : sheets) left = std::min(left, other.area.x);
  return std::max(left, sheet.box.x) - kClearance;
}

// The level track under the notes of a sheet's row.
float track_below(const std::vector<OwnersSheet>& sheets, const OwnersSheet& sheet) {
  float bottom = sheet.area.bottom();
  for (const OwnersSheet& other : sheets)
    if (other.box.y == sheet.box.y) bottom = std::max(bottom, other.area.bottom());
  return bottom + kOwnersNoteHeight;
}

void draw_wire(const DataContext& data, const std::vector<OwnersSheet>& sheets, const OwnersSheet& input,
               Rect source, Rect target) {
  const OwnersSheet& output = sheets.back();
  const bool goes_right = input.box.x < output.box.x;
  const Point start = wire_end(input, source, goes_right), end = wire_end(output, target, false);
  const float first =
      goes_right ? input.box.right() + kOwnersColumnGap * data.zoom / 2 : track_left_of(data, sheets, input);
  const float last = track_left_of(data, sheets, output);
  const float level = std::abs(first - last) < 1 ? start.y : track_below(sheets, input);
  const std::array<Point, 6> corners{
      {start, {first, start.y}, {first, level}, {last, level}, {last, end.y}, end}};
  for (std::size_t at = 1; at < corners.size(); ++at) {
    Bounds stretch;
    for (const Point corner : {corners[at - 1], corners[at]}) stretch.add(Rect::around(corner, 2, 2));
    data.canvas.box(*stretch.rect, data.theme.text);
  }
  for (const Point each : {start, end}) data.canvas.disc(each, 4, data.theme.text);
}

}  // namespace

void draw_owners_wires(const DataContext& data, const std::vector<OwnersSheet>& sheets) {
  const std::optional<Rect> target = sheets.back().is_output ? thread_place(sheets.back()) : std::nullopt;
  for (const OwnersSheet& sheet : sheets) {
    const std::optional<Rect> place = thread_place(sheet);
    if (!place) continue;
    if (sheet.cell_size().x < 6) draw_ring(data.canvas, *place, data.theme.text, 1.2F);
    if (target && !sheet.is_output) draw_wire(data, sheets, sheet, *place, *target);
  }
}

}  // namespace warpwalk
