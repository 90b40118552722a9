// Lays a lesson's text out in the window, with its links to the glossary.
#pragma once

#include "app/panels/panel_context.h"
#include "core/lesson/prose.h"

namespace warpwalk {

// From the top of `area`, whatever its height, in the state's terms. Returns the height used.
float draw_prose(const PanelContext& panel, Rect area, const Prose& prose, TextStyle style);
// Runs `draw` with nothing shown and no input, for its result.
float measured(const PanelContext& panel, const std::function<float(const PanelContext&)>& draw);
float prose_height(const PanelContext& panel, float width, const Prose& prose, TextStyle style);

}  // namespace warpwalk
