// Points at the parts of the picture that a step is about.
#pragma once

#include "app/course/lesson_fit.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

// Rings the parts that the step names, among those drawn so far, and dims the rest of `area`.
void draw_highlights(const PanelContext& panel, Rect area, const LessonStep& step, LessonFit& fit);

}  // namespace warpwalk
