// A step's words, with its question, its knobs and the task's marks.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

// From the top of `area`, in type of this size. Returns the height used.
float draw_step_text(const PanelContext& panel, Rect area, float size);

}  // namespace warpwalk
