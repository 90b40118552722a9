#include "render/stage/parts/cells.h"

namespace warpwalk {

Grid on_whole_pixels(const Canvas& canvas, Grid grid) {
  constexpr float kEvenEnough = 9;
  const float pixel = canvas.pixel();
  const float gap = std::max(1.F, std::round(grid.gap / pixel)) * pixel;
  const auto length = [&](float whole, std::size_t count) {
    const float pitch = (whole + gap) / static_cast<float>(count) / pixel;
    return pitch < 2 || pitch > kEvenEnough
               ? whole
               : std::floor(pitch * 1.035F) * pixel * static_cast<float>(count) - gap;
  };
  const Rect area =
      Rect::around(grid.area.centre(), length(grid.area.w, grid.columns), length(grid.area.h, grid.rows));
  const Rect pixels = canvas.to_pixels(area);
  return {area.moved((std::round(pixels.x) - pixels.x) * pixel, (std::round(pixels.y) - pixels.y) * pixel),
          grid.columns, grid.rows, gap};
}

Grid square_cells(Rect area, std::size_t count) {
  Grid grid = Grid::fitting(area, count, 1, 0);
  const float side = std::min(grid.cell(0).w, grid.cell(0).h);
  grid.gap = std::clamp(side * 0.16F, 0.8F, 2.5F);
  grid.area = Rect::around(area.centre(), side * static_cast<float>(grid.columns),
                           side * static_cast<float>(grid.rows));
  return grid;
}

}  // namespace warpwalk
