// What keys ask for, where that depends on the state.
#pragma once

#include "app/state/app_state.h"

namespace warpwalk {

using Actions = std::vector<Action>;
using KeyAction = std::function<Actions(const AppState& state)>;

// `by` is 1 or -1.
KeyAction next_multiprocessor(int by);
KeyAction next_warp(int by);
KeyAction next_lane(int by);
KeyAction next_line(int by);
KeyAction next_preset(int by);
KeyAction next_speed(int by);
KeyAction rescale(int by);  // 0 gives the usual size.
KeyAction zoom_stage(float factor);
KeyAction pan_stage(Point way);
KeyAction turn_page(Direction direction);  // Of a talk, or else it is a step in time.

Actions next_step_unit(const AppState& state);
Actions show_data(const AppState& state);  // Or its next picture.
Actions toggle_instructions(const AppState& state);
Actions toggle_theme(const AppState& state);
Actions toggle_values(const AppState& state);
Actions toggle_presenting(const AppState& state);
Actions follow_thread(const AppState& state);
Actions select_lanes_cell(const AppState& state);
Actions break_at_line(const AppState& state);
Actions watch_cell(const AppState& state);
Actions go_to_last_write(const AppState& state);
Actions back_out(const AppState& state);  // Undoes the innermost thing that can be seen.

}  // namespace warpwalk
