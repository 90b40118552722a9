// The right-hand panel: tabs for the run's values, the occupancy calculator and the roofline.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_inspector(const PanelContext& panel, Rect area);

}  // namespace warpwalk
