// Draws a sheet's cells: with numbers where they fit, as plain boxes, or as an image once they are tiny.
#pragma once

#include <functional>

#include "render/canvas/canvas.h"
#include "render/stage/data/sheet.h"

namespace warpwalk {

struct Paint {
  Color fill;
  std::optional<double> number;  // None for a cell that holds nothing yet.
  bool faint = false;            // Its number is not what the picture is about.
  bool is_channel = false;       // Of a pixel, whose colour its parts make together.
};
using CellPaint = std::function<Paint(std::uint64_t cell)>;

// Whether cells of this size have room for a number of so many characters.
bool has_room_for(const Canvas& canvas, Point cell_size, std::size_t characters);
// In as many digits as fit. A whole number shows whole or in thousands, or else as dots.
void draw_number(Canvas& canvas, Rect cell, double number, Color ink, std::size_t usual_characters = 0);
// Dots for a number that has no room, since a blank cell is one that holds nothing.
void draw_number_dots(Canvas& canvas, Rect cell, Color ink);
std::size_t characters_of(double number);
Color highlight_of(
    const Theme& theme);  // A yellow to fill cells with, which the light theme's own is too dark for.
Color ink_on(const Theme& theme, Color fill, bool faint = false);
Rect cell_face(const Canvas& canvas, Rect cell);  // Without its gap.

// Only what lies in `window`.
void draw_cells(Canvas& canvas, const Sheet& sheet, Rect window, const CellPaint& paint);
// A ring stays large enough to see around a cell that is not.
void draw_ring(Canvas& canvas, Rect around, Color color, float thickness = 2);

}  // namespace warpwalk
