// Works out what stands beside a step's text. Both throw InputError.
#pragma once

#include "core/lesson/figures.h"
#include "core/lesson/page.h"

namespace warpwalk {

// The step's listings, charts, table and roofline points.
void add_exhibits(Figures& figures, const Lesson& lesson, const LessonStep& step, Page& page);
// The code that is run, with no line pointed at.
std::string launch_summary(const Scene& scene, const Preset& preset);  // As Listing::launch has it.
Listing listing_of(Figures& figures);

}  // namespace warpwalk
