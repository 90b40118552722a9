// Questions that several views and panels ask of a Frame.
#pragma once

#include <string>
#include <vector>

#include "core/session/frame.h"

namespace warpwalk {

LaneMask present_lanes(const Frame& frame);  // Of the selected warp, even before it starts.
// Whether this is the selected instruction, or one of the selected line.
bool is_at_selection(const Frame& frame, ptx::Pc pc);
// The slots of each multiprocessor that this launch fills, and at least `least` if it has so many.
std::uint32_t slots_in_use(const Frame& frame, std::uint32_t least = 3);
// The selection once this seat is chosen. Choosing another warp stops following a thread.
Selection selection_at(const Frame& frame, Seat seat);
// The blocks that the selected multiprocessor holds, by slot.
std::vector<std::uint64_t> resident_blocks(const Frame& frame);
// "Warp 1 of block 3 waits at the barrier."
std::string warp_summary(const Frame& frame, Seat seat);
// "block 3, warp 1  ·  cycle 42", for an issue of the selected warp.
std::string issue_label(const Frame& frame, const IssueRecord& issue);
// The line of the source that an instruction came from; empty if that is in another file.
std::string_view source_of(const Frame& frame, ptx::Pc pc);

}  // namespace warpwalk
