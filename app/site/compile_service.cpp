#include "app/site/compile_service.h"

#include <fmt/core.h>

#include "core/base/cores.h"
#include "core/base/os_process.h"
#include "core/base/phrases.h"
#include "core/compile/compiler_process.h"

namespace warpwalk::site {

CompileService::CompileService(const ServiceLimits& limits) : limits_(limits) {
  limits_.jobs = count_cores(limits.jobs);
}

Reply CompileService::compile(std::string_view parcel) {
  constexpr std::chrono::seconds kLongestWait{60};
  Reply reply{503, "The server has too much to compile just now. Try again in a moment."};
  std::unique_lock lock(mutex_);
  if (line_.size() >= capacity()) return reply;
  const auto place = line_.emplace(line_.end());
  if (line_moved_.wait_for(lock, kLongestWait,
                           [&] { return std::distance(line_.begin(), place) < limits_.jobs; })) {
    lock.unlock();
    reply = run(parcel);
    lock.lock();
  }
  line_.erase(place);
  line_moved_.notify_all();
  return reply;
}

Reply CompileService::run(std::string_view parcel) const try {
  // The clock stops it first, unless this process has ended meanwhile.
  os::ProcessResult result =
      os::run_process({compiler_program(), kParcelFlag, std::to_string(limits_.seconds + 1),
                       std::to_string(limits_.memory_bytes)},
                      parcel, static_cast<double>(limits_.seconds));
  if (result.timed_out)
    return {422, fmt::format("Compiling was stopped after {} s, which is all that this server allows.",
                             limits_.seconds)};
  if (result.status == kOutOfMemoryStatus)
    return {422, fmt::format("Compiling needs more than the {} of memory that this server allows.",
                             format_bytes(limits_.memory_bytes))};
  if (result.signal != 0) return {422, "The compiler crashed on this file."};
  if (result.status != 0) return {500, "The server's compiler does not work."};
  return {200, std::move(result.output)};
} catch (const std::exception&) {
  return {500, "The server cannot start its compiler."};
}

}  // namespace warpwalk::site
