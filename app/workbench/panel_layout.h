// Where the panels go, for a window of any size.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

inline constexpr float kPanelGap = 8;

// All that fit, with splitters between them.
void draw_panels(const PanelContext& panel, Rect area);
// The stage and its caption alone, at a fractional cycle.
void draw_presentation(const PanelContext& panel, Rect area, double time);

}  // namespace warpwalk
