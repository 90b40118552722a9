#include "app/explore/list_rows.h"

namespace warpwalk {

TextStyle list_heading_style(const Theme& theme) { return {12.5F, theme.accent, Face::Bold}; }

void draw_row_ground(Canvas& canvas, Rect row, const Touch& touch, bool chosen) {
  const Theme& theme = canvas.theme();
  if (chosen || touch.hovered)
    canvas.box(row.inset(0, 1), chosen ? theme.tint(theme.accent) : theme.raised, 6);
}

}  // namespace warpwalk
