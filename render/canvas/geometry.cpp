#include "render/canvas/geometry.h"

namespace warpwalk {

Grid Grid::fitting(Rect area, std::size_t count, float aspect, float gap) {
  Grid best{area, 1, std::max<std::size_t>(count, 1), gap};
  float largest = 0;
  for (std::size_t columns = 1; columns <= count; ++columns) {
    const Grid grid{area, columns, (count + columns - 1) / columns, gap};
    const Rect first = grid.cell(0);
    const float filled = static_cast<float>(count) / static_cast<float>(columns * grid.rows);
    const float size = std::min(first.w / aspect, first.h) * filled;
    if (size > largest) {
      largest = size;
      best = grid;
    }
  }
  return best;
}

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double digit : {1, 2, 5})
    if (digit * power >= least) return digit * power;
  return 10 * power;
}

}  // namespace warpwalk
