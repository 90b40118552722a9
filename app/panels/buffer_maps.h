// Every buffer as a small map of what has been read and written.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_buffer_maps(const PanelContext& panel, Rect area);

}  // namespace warpwalk
