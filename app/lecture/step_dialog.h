// The dialog with a step's words, its question, and how it is shown.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_step_dialog(const PanelContext& panel);

}  // namespace warpwalk
