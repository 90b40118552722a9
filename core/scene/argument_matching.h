// Pairs the arguments of a call with the parameters of its kernel.
#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace warpwalk {

// For each parameter, its argument; null for one that is implied. Throws InputError.
std::vector<const Argument*> match_arguments(const KernelCall& call, const KernelSignature& signature);

}  // namespace warpwalk
