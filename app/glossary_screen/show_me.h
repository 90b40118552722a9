// "Show me" points at the part of the stage where a concept is at work.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

// Call it once the stage has been drawn. The pointing lasts until the next click or key.
void draw_pointing(const PanelContext& panel);

}  // namespace warpwalk
