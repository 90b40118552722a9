// The list of every key.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_keys_dialog(const PanelContext& panel);

}  // namespace warpwalk
