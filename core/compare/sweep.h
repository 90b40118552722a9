// One scene run again and again while one knob is turned.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/compare/knob.h"
#include "core/compare/metrics.h"

namespace warpwalk {

struct Sweep {
  Knob knob;
  std::vector<double> values;
  std::vector<Preset> presets;

  // Every value on the first preset, then on the next.
  [[nodiscard]] std::vector<Trial> trials(const Scene& scene) const;
  [[nodiscard]] Chart chart(std::span<const TrialResult> results, const Metric& metric) const;
};

}  // namespace warpwalk
