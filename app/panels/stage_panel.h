// The stage as a panel, and the sentence that says what happens on it.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

// `time` is the fractional cycle.
void draw_stage_panel(const PanelContext& panel, Rect area, double time);
void draw_data_beside(const PanelContext& panel, Rect area,
                      double time);  // The Data view, on a second stage.

// The lecturer's own, at a step of a talk that has one.
std::string caption_of(const AppState& state);
void draw_caption(const PanelContext& panel, Rect area, float size);  // Smaller than `size` if need be.

}  // namespace warpwalk
