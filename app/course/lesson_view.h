// A lesson in place of the workbench's panels: its text on the left, and what the step shows on the right.
#pragma once

#include "app/panels/panels.h"

namespace warpwalk {

void draw_lesson(const PanelContext& panel, Rect area);
// `alone` leaves out the source and the transport, as for a slide.
void draw_lesson_exhibit(const PanelContext& panel, Rect area, bool alone);

void draw_listings(const PanelContext& panel, Rect area, std::span<const Listing> listings);
void draw_lesson_figures(const PanelContext& panel, Rect area, const Page& page);
// Rings the parts that the step names, and dims the rest of `area`.
void draw_highlights(const PanelContext& panel, Rect area, const LessonStep& step);

}  // namespace warpwalk
