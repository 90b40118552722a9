#include "core/base/cores.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>
#include <vector>

namespace warpwalk {

unsigned count_cores(unsigned wanted) {
  return wanted != 0 ? wanted : std::max(1U, std::thread::hardware_concurrency());
}

void spread_over_cores(std::size_t tasks, unsigned cores, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < tasks; index = next++) task(index);
  };
  std::vector<std::jthread> helpers;
  try {
    while (helpers.size() + 1 < std::min<std::size_t>(cores, tasks)) helpers.emplace_back(work);
  } catch (const std::system_error&) {
    // The system allows no more threads, so those that did start do it all.
  }
  work();
}

}  // namespace warpwalk
