// The name and the detail at the left end of each of the Chip view's bars.
#pragma once

#include "render/canvas/canvas.h"

namespace warpwalk {

inline constexpr float kBarLabelWidth = 138;
inline constexpr TextStyle kBarTitle{14, {}, Face::Bold};

// A detail that is too long loses what follows its " · ", or else its last word.
void draw_bar_label(Canvas& canvas, Rect bar, std::string_view title, std::string_view detail,
                    float width = kBarLabelWidth);

}  // namespace warpwalk
