// A slide: the stage and what stands beside it, or a question, a picture or a comparison, with its words.
#pragma once

#include "app/compare_screen/compare_screen.h"

namespace warpwalk {

// Whether the talk's step has something of its own to show in place of the run.
bool is_covered_by_step(const AppState& state);

// `time` is the fractional cycle.
void draw_slide(const PanelContext& panel, Rect area, double time, CompareScreen& compare);

}  // namespace warpwalk
