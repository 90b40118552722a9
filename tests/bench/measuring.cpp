#include "tests/bench/measuring.h"

#include <fmt/core.h>

#include <cmath>
#include <fstream>

#include "core/base/os_process.h"

namespace warpwalk::bench {

std::string output_of(const std::vector<std::string>& command) {
  constexpr double kLongestSeconds = 1800;
  const os::ProcessResult result = os::run_process(command, "", kLongestSeconds);
  if (result.status != 0 || result.signal != 0 || result.timed_out)
    throw std::runtime_error(
        fmt::format("`{} ... {}` failed: {}", command.front(), command.back(), result.errors));
  return result.output;
}

double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with("VmHWM:")) return std::stod(line.substr(line.find(':') + 1)) / 1024;
  throw std::runtime_error("this system does not report peak memory");
}

std::string rounded(double value) {
  const int decimals = value <= 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(value)));
  return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

}  // namespace warpwalk::bench
