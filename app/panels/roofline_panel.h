// The roofline: the run against the GPU's DRAM bandwidth and its single-precision peak.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_roofline(const PanelContext& panel, Rect area, std::span<const RoofPoint> others = {});

}  // namespace warpwalk
