// The window's title, which tells what it shows.
#pragma once

#include "app/state/app_state.h"

namespace warpwalk {

std::string window_title(const AppState& state);

}  // namespace warpwalk
