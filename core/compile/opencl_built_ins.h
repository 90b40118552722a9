// Supplies the built-in functions that an OpenCL module calls.
#pragma once

#include "core/compile/ir_module.h"
#include "core/compile/toolchain.h"

namespace warpwalk {

// A function that the prelude lacks stays undefined, to be refused at the line that calls it.
void supply_opencl_built_ins(ir::Module& module, const Source& source, const Toolchain& tools);

}  // namespace warpwalk
