// The cards that float under the top bar: recovered edits, long work with its Cancel, and messages.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_notices(const PanelContext& panel);  // After the panels. The frame may have nothing loaded.

}  // namespace warpwalk
