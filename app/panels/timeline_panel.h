// The timeline: warps or multiprocessors against time, coloured by what they wait for.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

// Dragging scrubs and scrolling zooms.
void draw_timeline(const PanelContext& panel, Rect area);

}  // namespace warpwalk
