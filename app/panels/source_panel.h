// The source, with its breakpoints, costs and errors, and its editor.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_source(const PanelContext& panel, Rect area);
float source_height(const PanelContext& panel, float width);  // With which all of it would show.

}  // namespace warpwalk
