// The window's title, which tells what it shows.
#pragma once

#include "app/desk/desk.h"

namespace warpwalk {

std::string window_title(const Desk& desk);

}  // namespace warpwalk
