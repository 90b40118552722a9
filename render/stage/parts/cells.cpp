#include "render/stage/parts/cells.h"

namespace warpwalk {
namespace {

float line_strength(const Cache::Line& line, double time) {
  if (line.valid == 0) return 0;
  return static_cast<double>(line.ready) > time ? 0.1F : 1;
}

}  // namespace

Grid on_whole_pixels(const Canvas& canvas, Grid grid) {
  constexpr float kEvenEnough = 9;     // Pixels; a cell that is one wider does not show from here on.
  constexpr float kOverhang = 1.035F;  // Better to overrun the area a little than lose a pixel of each cell.
  const float pixel = canvas.pixel();
  const float gap = std::max(1.F, std::round(grid.gap / pixel)) * pixel;
  const auto length = [&](float whole, std::size_t count) {
    const float pitch = (whole + gap) / static_cast<float>(count) / pixel;
    return pitch < 2 || pitch > kEvenEnough
               ? whole
               : std::floor(pitch * kOverhang) * pixel * static_cast<float>(count) - gap;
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

std::size_t cells_that_fill(Rect area) {
  constexpr float kPitch = 11;
  const auto along = [](float length) { return static_cast<std::size_t>(std::max(1.F, length / kPitch)); };
  return along(area.w) * along(area.h);
}

void draw_cache_cells(Canvas& canvas, Rect area, const CacheState& cache, double time, Color color) {
  if (area.empty() || cache.capacity == 0) return;
  const std::size_t count = cache.lines.empty() ? cells_that_fill(area) : cache.lines.size();
  const Grid grid = on_whole_pixels(canvas, square_cells(area, count));
  const float full = cache.share() * static_cast<float>(count);
  const Color empty = canvas.theme().well;
  for (std::size_t i = 0; i < count; ++i) {
    const float strength = cache.lines.empty() ? std::clamp(full - static_cast<float>(i), 0.F, 1.F)
                                               : line_strength(cache.lines[i], time);
    canvas.box(grid.cell(i), strength > 0 ? mix(empty, color, 0.3F + 0.55F * strength) : empty, 2);
  }
}

}  // namespace warpwalk
