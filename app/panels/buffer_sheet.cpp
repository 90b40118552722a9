#include "app/panels/buffer_sheet.h"

#include <bit>

namespace warpwalk {

BufferSheet::BufferSheet(const BufferData& data, Rect area, float largest_cell)
    : data_(data), columns_(data.columns) {
  constexpr std::uint64_t kMostCells = 40'000, kMostWithGaps = 2048;
  constexpr float kLeastCell = 1.5F, kLeastCellWithGaps = 3.2F;
  area.w = std::max(area.w, 2.F);
  area.h = std::max(area.h, 2.F);
  // With no shape of its own, it takes the power of two that comes nearest to square cells.
  if (columns_ == 0)
    columns_ = std::bit_floor(static_cast<std::uint64_t>(
        std::max(1.F, 1.42F * std::sqrt(static_cast<float>(data.count) * area.w / area.h))));
  columns_ = std::min(columns_, data.count);
  rows_ = divide_up(data.count, columns_);
  const float widest = std::min(largest_cell, area.w / static_cast<float>(columns_));
  const float side = std::min(widest, area.h / static_cast<float>(rows_));
  while (side * static_cast<float>(stride_) < kLeastCell ||
         columns_ / stride_ * (rows_ / stride_) > kMostCells)
    stride_ *= 2;
  area.w = std::max(2.F, (data.columns == 0 ? widest : side) * static_cast<float>(columns_));
  area.h = std::max(2.F, side * static_cast<float>(rows_));
  const bool has_gaps = side >= kLeastCellWithGaps && data.count <= kMostWithGaps;
  grid = {area, lines_for(columns_, stride_), lines_for(rows_, stride_), has_gaps ? 1.F : 0.F};
}

Rect BufferSheet::place_of(std::uint64_t index) const {
  return grid.cell(index / columns_ / stride_ * grid.columns + index % columns_ / stride_);
}

std::optional<std::uint64_t> BufferSheet::index_at(Point point) const {
  const Rect area = grid.area;
  if (!area.contains(point)) return std::nullopt;
  const auto row = static_cast<std::uint64_t>((point.y - area.y) / area.h * static_cast<float>(rows_));
  const auto column = static_cast<std::uint64_t>((point.x - area.x) / area.w * static_cast<float>(columns_));
  const std::uint64_t index = row * columns_ + column;
  return index < data_.count ? std::optional(index) : std::nullopt;
}

void BufferSheet::each(const std::function<void(std::size_t, std::uint64_t)>& visit) const {
  for (std::size_t cell = 0; cell < grid.columns * grid.rows; ++cell) {
    const std::uint64_t index = (cell / grid.columns * columns_ + cell % grid.columns) * stride_;
    if (index < data_.count) visit(cell, index);
  }
}

void BufferSheet::paint(Canvas& canvas, const std::function<Color(std::uint64_t)>& color_at) const {
  if (grid.gap > 0)
    return each(
        [&](std::size_t cell, std::uint64_t index) { canvas.box(grid.cell(cell), color_at(index), 1.2F); });
  Image image{static_cast<int>(grid.columns), static_cast<int>(grid.rows),
              std::vector<Color>(grid.columns * grid.rows)};
  each([&](std::size_t cell, std::uint64_t index) { image.pixels[cell] = color_at(index); });
  canvas.image(grid.area, std::move(image));
}

void BufferSheet::touch(const PanelContext& panel, const RegionId& id, AccessMark mark) const {
  draw_cell_marks(panel, data_, [&](std::uint64_t index) { return place_of(index); }, mark);
  const Touch touched = panel.ui.touch(id, grid.area);
  const auto index = index_at(touched.pointer);
  if (!index) return;
  if (touched.hovered) panel.ui.tip(touched, {"`" + cell_sentence(panel.frame, data_, *index) + "`"});
  if (touched.clicked) select_cell(panel, data_, *index);
}

}  // namespace warpwalk
