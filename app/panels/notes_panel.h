// Under the code: tabs for the launch and its arguments, the findings, and what the kernel printed.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_notes(const PanelContext& panel, Rect area);

}  // namespace warpwalk
