// A GPU's rules in words, each to follow its name: "the H100 runs 32 lanes with each instruction".
#pragma once

#include <string>

#include "core/base/types.h"
#include "core/preset/preset.h"

namespace warpwalk {

std::string coalescing_rule(const Preset& preset, AccessKind kind);
std::string bank_rule(const Preset& preset);
std::string warp_rule(const Preset& preset);
std::string l1_rule(const Preset& preset);

}  // namespace warpwalk
