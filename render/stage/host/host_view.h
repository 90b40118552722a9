// The Host view: the CPU, the link and the GPU at one moment, over a timeline of the host's calls.
#pragma once

#include "render/stage/host/host_clock.h"
#include "render/stage/parts/stage_context.h"

namespace warpwalk {

void draw_host_view(const StageContext& stage, Rect area, HostViewState& state);

}  // namespace warpwalk
