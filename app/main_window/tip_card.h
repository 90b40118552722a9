// The card beside the pointer: a sentence about this part, and its names for each vendor.
#pragma once

#include "render/ui/ui.h"

namespace warpwalk {

void draw_tip(Ui& ui, const Tip& tip);

}  // namespace warpwalk
