// One case of a task in the Data view's cells: what is given, what is wanted, and what the learner's kernel
// made.
#pragma once

#include "core/lesson/task_data.h"
#include "render/canvas/surface.h"

namespace warpwalk {

void draw_task_arrays(Surface& surface, Rect area, const TaskData& data);

}  // namespace warpwalk
