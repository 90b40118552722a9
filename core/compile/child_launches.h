// Launches from a kernel, which clang does not take as they are written.
#pragma once

#include <string>

namespace warpwalk {

// Turns `kernel<<<grid, block>>>` in device code into `__ww::child<kernel>(grid, block)`. No line moves.
std::string with_child_launches_as_calls(std::string text);

}  // namespace warpwalk
