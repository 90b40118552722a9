// Rectangles, grids, axes and the camera.
#include <gtest/gtest.h>

#include "render/stage/camera.h"

namespace warpwalk {
namespace {

TEST(Geometry, ACutTakesAStripAndAGap) {
  Rect area{10, 20, 100, 50};
  EXPECT_EQ(area.cut_top(10, 2), (Rect{10, 20, 100, 10}));
  EXPECT_EQ(area.cut_right(30, 5), (Rect{80, 32, 30, 38}));
  EXPECT_EQ(area, (Rect{10, 32, 65, 38}));
}

TEST(Geometry, AGridTakesTheShapeThatMakesTheLargestCells) {
  EXPECT_EQ(Grid::fitting({0, 0, 400, 100}, 4, 1, 0).columns, 4U);
  EXPECT_EQ(Grid::fitting({0, 0, 200, 200}, 4, 1, 0).columns, 2U);
  EXPECT_EQ(Grid::fitting({0, 0, 200, 200}, 4, 4, 0).columns, 1U);
}

TEST(Geometry, AnAxisStepsByOneTwoOrFive) {
  const struct {
    double least, step;
  } cases[] = {{1, 1}, {1.1, 2}, {3, 5}, {51, 100}, {200, 200}, {0.04, 0.05}};
  for (const auto& c : cases) EXPECT_DOUBLE_EQ(round_step(c.least), c.step) << c.least;
}

TEST(Camera, ZoomsAboutThePointerAndStaysInside) {
  const Rect room{0, 0, 800, 500};
  const Point pointer{0.25F, 0.6F}, spot = room.at(pointer.x, pointer.y);
  const Camera close = Camera{}.zoomed(4, pointer);
  const Point seen = close.origin(room) + spot * close.zoom;
  EXPECT_NEAR(seen.x, spot.x, 0.01);
  EXPECT_NEAR(seen.y, spot.y, 0.01);
  EXPECT_EQ(close.dragged({9, 9}).origin(room), Point{});
  EXPECT_EQ(close.zoomed(0.01F, pointer), Camera{});
}

}  // namespace
}  // namespace warpwalk
