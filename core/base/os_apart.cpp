#include "core/base/os_apart.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <map>

#include "core/base/cancel.h"
#include "core/base/error.h"

namespace warpwalk::os {
namespace {

// It never unwinds into the caller's frames, whose destructors belong to the parent.
[[noreturn]] void work_and_exit(Allowance allowance, const std::function<void()>& work) try {
  limit_to(allowance);
  work();
  _exit(0);
} catch (...) {
  _exit(1);
}

}  // namespace

void limit_to(Allowance allowance) {
  const auto allow = [](auto resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
    setrlimit(resource, &limit);
  };
  allow(RLIMIT_CPU, allowance.processor_seconds);
  allow(RLIMIT_AS, allowance.memory_bytes);
  allow(RLIMIT_CORE, 0);
}

void run_apart(std::size_t tasks, unsigned at_once, Allowance allowance,
               const std::function<void(std::size_t)>& work, const std::function<void(std::size_t)>& ended) {
  std::map<pid_t, std::size_t> running;
  for (std::size_t next = 0; !running.empty() || (next < tasks && !is_cancelled());) {
    if (next < tasks && running.size() < at_once && !is_cancelled()) {
      const pid_t child = fork();
      if (child == 0) work_and_exit(allowance, [&] { work(next); });
      if (child > 0) running[child] = next++;
      if (child > 0) continue;
      if (running.empty())
        throw InputError({}, std::string("cannot start a process: ") + std::strerror(errno));
    }
    if (const auto done = running.extract(wait(nullptr)); done && !is_cancelled()) ended(done.mapped());
  }
  throw_if_cancelled();
}

}  // namespace warpwalk::os
