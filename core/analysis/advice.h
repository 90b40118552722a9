// What the counters say about a kernel's speed, in sentences.
#pragma once

#include "core/analysis/run.h"

namespace warpwalk {

std::vector<Finding> advice_for(const Run& run);
std::optional<Finding> bottleneck_of(const Run& run);  // See Run::bottleneck.

}  // namespace warpwalk
