// The headings and rows of the long lists in the Compare and Glossary screens.
#pragma once

#include "render/ui/ui.h"

namespace warpwalk {

inline constexpr float kListHeading = 30;  // Its height.
inline constexpr float kListMargin = 9;    // Beside the words of a row that can be chosen.

TextStyle list_heading_style(const Theme& theme);
void draw_row_ground(Canvas& canvas, Rect row, const Touch& touch, bool chosen);

}  // namespace warpwalk
