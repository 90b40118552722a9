// Sentences on why runs differ, derived from their counters and their presets' rules.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/compare/trials.h"

namespace warpwalk {

struct Reason {
  std::string topic;  // "refused", "finding", "time", "loads", "stores", "banks", "occupancy" and so on.
  std::string fact;   // What differs, with the figures.
  std::string cause;  // Why; may be empty.

  [[nodiscard]] std::string text() const { return cause.empty() ? fact : fact + " " + cause; }
};

std::vector<Reason> explain_differences(std::span<const TrialResult> results);

}  // namespace warpwalk
