// The source, with its breakpoints, costs and errors, and its editor.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_source(const PanelContext& panel, Rect area);

}  // namespace warpwalk
