// What is kept of each launch, by whatever runs one after another.
#pragma once

#include <string>
#include <vector>

#include "core/analysis/run.h"

namespace warpwalk {

struct LaunchSummary {
  std::string kernel;
  Dim3 grid, block;
  Cycle cycles = 0;
  Counters counters;
};

LaunchSummary summary_of(const Run& run);
// The part of the SMs that the launch occupies, from 0 to 1.
double share_of_gpu(const Plan& plan);
// Adds findings to a list, in which a repeat only raises the count of the first.
void fold_findings(std::vector<Finding>& into, std::vector<Finding> more);

}  // namespace warpwalk
