// Turns OpenCL's printf into the vprintf that CUDA uses, which takes no vectors and reads its arguments from
// a buffer.
#pragma once

#include "core/compile/ir_module.h"

namespace warpwalk {

void lower_opencl_printf(ir::Module& module);

}  // namespace warpwalk
