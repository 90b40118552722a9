// What a step shows beside its text: the stage or another exhibit.
#pragma once

#include "app/course/lesson_fit.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

enum class Framing : std::uint8_t { WithControls, Alone };  // The controls are the source and the transport.

// Whether a lesson shows something else where the stage would be.
bool exhibit_replaces_stage(const AppState& state);

void draw_exhibit(const PanelContext& panel, Rect area, Framing framing, LessonFit& fit);

}  // namespace warpwalk
