// The choice of view for a stage in the Compare screen.
#pragma once

#include "core/session/view.h"
#include "render/ui/ui.h"

namespace warpwalk {

// The regions are {name, 0}, {name, 1}, ...
void draw_view_tabs(Ui& ui, const std::string& name, Rect area, View& view);

}  // namespace warpwalk
