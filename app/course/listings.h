// A step's code, drawn large: one listing, or several side by side.
#pragma once

#include "app/course/lesson_fit.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_listings(const PanelContext& panel, Rect area, std::span<const Listing> listings, LessonFit& fit);

}  // namespace warpwalk
