// A warp's lanes in a row, as bars or as numbered boxes.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

Rect lane_cell(Rect area, unsigned lane, unsigned width);

// `lit` lanes are bars of this share of the area's height, `dim` ones stubs, and the rest not drawn.
void draw_lanes(Canvas& canvas, Rect area, unsigned width, LaneMask lit, LaneMask dim, Color color,
                float height = 1);
// All `width` of them, as the ground for others.
void draw_empty_lanes(Canvas& canvas, Rect area, unsigned width, Color color);
// In the look of what the warp is doing.
void draw_warp_lanes(const StageContext& stage, Rect area, const WarpState& warp);

// A lane of the selected warp, which a click selects. Narrow ones have a number above every eighth.
void draw_lane_box(const StageContext& stage, Rect box, unsigned lane, LaneMask lit, Color color);
void draw_lane_boxes(const StageContext& stage, Rect area, LaneMask lit);
// Those boxes, cut from the top of `area` and lit if they ran the last instruction. Returns the selected one.
Rect draw_lane_strip(const StageContext& stage, Rect& area);

}  // namespace warpwalk
