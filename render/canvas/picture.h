// A display list: what the window, a PNG and an SVG all show, and what tests inspect in their place.
#pragma once

#include <string>
#include <vector>

#include "render/canvas/color.h"
#include "render/canvas/fonts.h"
#include "render/canvas/geometry.h"

namespace warpwalk {

struct Image {
  int width = 0, height = 0;
  std::vector<Color> pixels;  // Row by row from the top.
  bool smooth = false;        // A photograph, not cells with sharp edges.
};

struct Shape {
  enum class Kind : std::uint8_t { Box, Outline, Line, Polygon, Ribbon, Text, Image };

  Kind kind = Kind::Box;
  Color color;
  std::uint8_t depth = 0;  // See Canvas::floating.
  std::uint32_t clip = 0;  // Indexes Picture::clips.
  Rect bounds;
  float radius = 0, thickness = 0;
  std::uint32_t first = 0, count = 0;  // Of the picture's points, texts or images, by kind.
};

// Letters of one face on one line.
struct TextRun {
  std::string text;
  Point pen;  // The left end of the baseline.
  float size = 0;
  Face face = Face::Regular;
  bool elided = false;    // It lost its end for want of room.
  bool verbatim = false;  // It did not pass through the Terms switch.
  bool cropped = false;   // It lies in a pane whose edge is meant to cut it; see Canvas::cropped.
  int layer = 0;          // Menus and cards lie on higher layers, over other text.
};

// Names a widget or a part of the stage from one picture to the next: {"sm", 3}.
struct RegionId {
  std::string name;
  std::uint64_t index = 0;
  bool operator==(const RegionId&) const = default;
};

struct Region {
  RegionId id;
  Rect bounds;
  bool focusable = false;
  std::uint8_t depth = 0;
};

// Everything is in pixels, in painting order.
struct Picture {
  float width = 0, height = 0;
  Color background;
  std::vector<Shape> shapes;
  std::vector<Rect> clips;
  std::vector<Point> points;
  std::vector<TextRun> texts;
  std::vector<Image> images;
  std::vector<Region> regions;

  // The topmost with this id, or null.
  [[nodiscard]] const Region* region(const RegionId& id) const;
  // All its text, with a line for each label.
  [[nodiscard]] std::string words() const;
};

}  // namespace warpwalk
