// The captions of the selected warp's last access to memory. Both need a frame that has one.
#pragma once

#include <string>

#include "core/session/frame.h"

namespace warpwalk {

std::string access_cost_caption(const Frame& frame);
std::string access_space_caption(const Frame& frame);

}  // namespace warpwalk
