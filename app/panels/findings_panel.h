// The mistakes that the checks found, and advice, as cards that lead to their place in the run.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

float draw_findings(const PanelContext& panel, Rect area);  // Returns the height used.

}  // namespace warpwalk
