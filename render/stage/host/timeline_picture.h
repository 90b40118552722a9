// The host's calls, the copies and the kernels against time.
#pragma once

#include "render/stage/host/host_clock.h"
#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// Dragging along it moves the clock, and a click on a launch walks into it.
void draw_host_timeline(const StageContext& stage, Rect area, double now, HostViewState& state);

}  // namespace warpwalk
