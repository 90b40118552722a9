// A step's table and charts, drawn large.
#pragma once

#include "app/course/lesson_fit.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_figures(const PanelContext& panel, Rect area, const Page& page, LessonFit& fit);

}  // namespace warpwalk
