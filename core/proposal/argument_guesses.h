// A first guess at a kernel's arguments, from its parameters' names and types.
#pragma once

#include <cstdint>
#include <vector>

#include "core/proposal/launch_shapes.h"
#include "core/scene/scene.h"

namespace warpwalk {

// What a parameter such as `Matrix*` is taken for, where the struct holds pointers.
enum class StructPointer : std::uint8_t { ToArray, ToOneWithBuffers };
bool is_struct_pointer(const Parameter& parameter);  // Whether that choice applies to it.

std::vector<Argument> guess_arguments(const KernelSignature& signature, const LaunchShape& shape,
                                      StructPointer struct_pointer);

}  // namespace warpwalk
