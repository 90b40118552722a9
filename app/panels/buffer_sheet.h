// A buffer's numbers laid out as a sheet of coloured cells.
#pragma once

#include "app/panels/cell_selection.h"

namespace warpwalk {

class BufferSheet {
 public:
  // At the top left of `area`. Where there are too many numbers, a cell stands for a square of them.
  BufferSheet(const BufferData& data, Rect area, float largest_cell);

  Grid grid;  // It may be moved, and its gap closed.

  // Visits the number that each cell shows.
  void each(const std::function<void(std::size_t cell, std::uint64_t index)>& visit) const;
  void paint(Canvas& canvas, const std::function<Color(std::uint64_t index)>& color_at) const;
  // Marks its cells, tells the value under the pointer, and selects the one that is clicked.
  void touch(const PanelContext& panel, const RegionId& id, AccessMark mark) const;

 private:
  [[nodiscard]] Rect place_of(std::uint64_t index) const;
  [[nodiscard]] std::optional<std::uint64_t> index_at(Point point) const;

  const BufferData& data_;
  std::uint64_t columns_, rows_;
  std::uint64_t stride_ = 1;  // The side of a cell's square of numbers.
};

}  // namespace warpwalk
