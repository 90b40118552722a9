// The top bar: what is open, the views, the preset, the Terms switch, the screens and the menu.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_top_bar(const PanelContext& panel, Rect area);  // For a draft, the frame may have nothing loaded.

}  // namespace warpwalk
