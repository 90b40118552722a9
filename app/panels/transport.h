// The controls that move through time.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

inline constexpr Point kTransportSize{262, 92};
void draw_transport(const PanelContext& panel, Rect area);
void draw_transport_row(const PanelContext& panel, Rect row);  // On one line, with a slider for the cycle.
void draw_cycle_slider(const PanelContext& panel, const RegionId& id, Rect area);

}  // namespace warpwalk
