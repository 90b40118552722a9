// What stands beside a task's text: its data or its figures above, and the code below.
#pragma once

#include "app/course/lesson_fit.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

// With the learner's editor, or with a listing where the code cannot be edited.
void draw_task(const PanelContext& panel, Rect area, const Page& page, bool is_editable, LessonFit& fit);
// Above the stage, while the learner watches their kernel run. It takes its room from `area`.
void draw_way_back(const PanelContext& panel, Rect& area);

}  // namespace warpwalk
