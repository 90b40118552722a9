// One moment of the host's calls: what the CPU and the GPU are doing, and where the data is.
#pragma once

#include "core/glossary/terms.h"
#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// `now` is in microseconds.
void draw_host_machines(const StageContext& stage, Rect area, double now, Vocabulary vocabulary);

}  // namespace warpwalk
