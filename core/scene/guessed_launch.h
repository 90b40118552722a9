// A finding in a proposed launch may be the proposal's fault, and says so.
#pragma once

#include <vector>

#include "core/analysis/finding.h"
#include "core/scene/scene.h"

namespace warpwalk {

inline std::vector<Finding> with_guess_noted(const Scene& scene, std::vector<Finding> findings) {
  for (Finding& finding : findings)
    if (scene.proposed) finding.message += " The launch and its data are a guess, which may be the cause.";
  return findings;
}

}  // namespace warpwalk
