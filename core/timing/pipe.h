// Anything that serves one request after another: an arithmetic unit, a cache's port, a DRAM channel.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/types.h"

namespace warpwalk {

// Fractions of a cycle, since a wide bus serves many requests in one.
using Ticks = std::uint64_t;
inline constexpr unsigned kTickBits = 16;
inline constexpr Ticks kTicksPerCycle = Ticks{1} << kTickBits;

inline Ticks ticks_of(double cycles) { return std::llround(cycles * kTicksPerCycle); }

// A request books its turn when its instruction issues, so nothing is in flight that a checkpoint would have
// to hold.
struct Pipe {
  Ticks busy_until = 0;

  [[nodiscard]] Cycle free_at() const { return busy_until >> kTickBits; }

  // Returns the cycles from `now` to the last one in which the request is being served.
  Cycle book(Cycle now, Ticks service) {
    busy_until = std::max(busy_until, now << kTickBits) + service;
    return service == 0 ? free_at() - now : ((busy_until - 1) >> kTickBits) - now;
  }
};

}  // namespace warpwalk
