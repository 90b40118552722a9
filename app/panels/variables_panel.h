// The selected warp's source variables, lane by lane.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_variables(const PanelContext& panel, Rect area);

}  // namespace warpwalk
