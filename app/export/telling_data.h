// The block, the thread and the moment that make the best still of the Data view.
#pragma once

#include "app/state/app_state.h"

namespace warpwalk {

// For a state with no worker thread. A block, a lane or an element that is already chosen stays.
void go_to_telling_data(AppState& state);

}  // namespace warpwalk
