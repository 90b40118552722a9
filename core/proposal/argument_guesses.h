// A first guess at a kernel's arguments, from its parameters' names and types.
#pragma once

#include <vector>

#include "core/proposal/launch_shapes.h"
#include "core/scene/scene.h"

namespace warpwalk {

std::vector<Argument> guess_arguments(const KernelSignature& signature, const LaunchShape& shape);

}  // namespace warpwalk
