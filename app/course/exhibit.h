// What a step shows beside its text: the stage or another exhibit.
#pragma once

#include "app/course/lesson_fit.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

enum class Framing : std::uint8_t { WithControls, Alone };  // The controls are the source and the transport.

void draw_exhibit(const PanelContext& panel, Rect area, Framing framing, LessonFit& fit);

}  // namespace warpwalk
