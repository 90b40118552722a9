// Spreads independent tasks over the computer's cores.
#pragma once

#include <cstddef>
#include <functional>

namespace warpwalk {

// `wanted`, or all that the computer has if that is 0.
unsigned count_cores(unsigned wanted);

// Calls `task` with each number below `tasks`, starting them in order, and returns once all have ended. With
// one core it starts no thread. With more, a task must not throw.
void spread_over_cores(std::size_t tasks, unsigned cores, const std::function<void(std::size_t)>& task);

}  // namespace warpwalk
