// What a scheduler issues to: its arithmetic lanes, and its tensor core if the kernel uses one.
#pragma once

#include <span>

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

struct WarpRow {
  Seat seat;
  Rect area;
};

// An instruction drops into the lanes from its warp's row.
void draw_units(const StageContext& stage, Rect area, std::uint32_t scheduler,
                std::span<const WarpRow> warps);

}  // namespace warpwalk
