// The PTX that the source became, and the switch between its two builds.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_instructions(const PanelContext& panel, Rect area);

}  // namespace warpwalk
