// Checks that a preset's fields are all there, and agree with each other.
#pragma once

#include <string>
#include <vector>

#include "core/preset/preset.h"

namespace warpwalk {

struct FieldProblem {
  std::vector<std::string> fields;  // Those that disagree.
  std::string cause;
};

// Empty for a preset that the model can run.
std::vector<FieldProblem> preset_problems(const Preset& preset);

}  // namespace warpwalk
