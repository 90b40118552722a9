// Divergence: how a warp's tree of paths splits, joins and chooses which to run.
#pragma once

#include "core/exec/warp.h"

namespace warpwalk {

// The current path's lanes go two ways. Those that fall through run first, unless the others are about to
// leave.
void diverge(Warp& warp, const ptx::Instruction& branch, LaneMask taken);

// Only `lanes` stay at the current instruction; the path's others wait for them just after it.
void keep_only(Warp& warp, LaneMask lanes);

// `lanes` stay at the current instruction and issue it later; all meet again just after it.
void put_off(Warp& warp, LaneMask lanes);

// The current path waits after its call, and a new one starts at `entry`.
void enter_function(Warp& warp, ptx::Pc entry, const CallFrame& frame);
// Takes the lanes out of every path at this call depth or deeper.
void remove_lanes(Warp& warp, LaneMask lanes, std::uint32_t from_depth);

// Drops the paths that are empty or have reached their join, wakes their parents, and picks a path to run.
// If all that are left are blocked, lanes that wait at a join go on alone: the blocked ones may be waiting
// for them.
void settle(Warp& warp);
void reach_join(Warp& warp);  // The same, where all that has changed is that the current path is at its join.

// Lets other lanes run in place of a path that is spinning. Returns false if there are none.
bool yield(Warp& warp, bool may_leave_joins = true);

}  // namespace warpwalk
