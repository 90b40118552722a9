// A kernel that has not run yet: a wide editor beside what the compiler says of it.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_draft(const PanelContext& panel, Rect area);  // The frame may have nothing loaded.

}  // namespace warpwalk
