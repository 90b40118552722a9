// Runs work in copies of this process, so that whatever goes wrong in one piece of it ends only that piece.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace warpwalk::os {

// For each copy, and likewise for each program that it starts.
struct Allowance {
  std::uint64_t processor_seconds = 0, memory_bytes = 0;
};

void limit_to(Allowance allowance);  // This process, from now on.

// Calls `work` with each number below `tasks`, in up to `at_once` copies, and `ended` here as each one ends,
// however it does. This process must have no other thread or child. Throws InputError if no copy can start.
void run_apart(std::size_t tasks, unsigned at_once, Allowance allowance,
               const std::function<void(std::size_t)>& work, const std::function<void(std::size_t)>& ended);

}  // namespace warpwalk::os
