// The benchmarks behind docs/performance.md. They run from the project's root.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace warpwalk::bench {

// One figure. Each is measured in a process of its own, so that none sees another's memory.
struct Measure {
  enum class Bound : std::uint8_t { None, AtMost, AtLeast };

  std::string row, what, unit;
  std::function<double()> take;
  Bound bound = Bound::None;
  double target = 0;
};

std::vector<Measure> engine_measures();
std::vector<Measure> window_measures();
Measure marking_measure();

std::vector<std::string> simulation_rows();
void print_simulation_table(const std::vector<std::string>& rows);

}  // namespace warpwalk::bench
