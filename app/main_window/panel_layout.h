// Where the code, the stage, the transport and the open panels go, in a window of any size.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_panels(const PanelContext& panel, Rect area);

}  // namespace warpwalk
