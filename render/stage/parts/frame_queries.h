// Questions that several views and panels ask of a Frame.
#pragma once

#include <string>

#include "core/session/frame.h"

namespace warpwalk {

LaneMask present_lanes(const Frame& frame);  // Of the selected warp, even before it starts.
// Whether this is the selected instruction, or one of the selected line.
bool is_at_selection(const Frame& frame, ptx::Pc pc);
// The slots of each multiprocessor that this launch fills, and at least `least` if it has so many.
std::uint32_t slots_in_use(const Frame& frame, std::uint32_t least = 3);
// Hit rate so far, as "31% hits"; empty before the first access.
std::string hits_text(const Frame& frame, Level level);

}  // namespace warpwalk
