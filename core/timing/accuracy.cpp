#include "core/timing/accuracy.h"

#include <fmt/core.h>

#include <algorithm>

namespace warpwalk {

bool within_model_error(double one, double other) {
  // Each of the two may be off, by errors that are taken as independent.
  constexpr double kRootOfTwo = 1.414;
  return std::max(one, other) <= (1 + kRootOfTwo * kTypicalCycleError) * std::min(one, other);
}

std::string model_caveat(const Preset& preset) {
  if (preset.made_up) return "a model";
  return preset.source_of("latency.alu") == "measured"
             ? fmt::format("a model, typically {:.0f}% off", 100 * kTypicalCycleError)
             : "a model, not checked against this card";
}

}  // namespace warpwalk
