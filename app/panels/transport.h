// The controls that move through time.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_transport(const PanelContext& panel, Rect area);

}  // namespace warpwalk
