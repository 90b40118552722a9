// The tree of a warp's paths.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

inline constexpr float kLonePathHeight = 20;  // A warp that has not parted takes only this much of the top.

// Lanes slide from their rows in `from`, at `t` 0, to those in `to`, at 1. So splitting and rejoining are one
// motion, in either direction of time.
void draw_paths(const StageContext& stage, Rect area, const Warp& from, const Warp& to, float t);

}  // namespace warpwalk
