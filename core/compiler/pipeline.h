// The steps from a request to its answer.
#pragma once

#include "core/compile/parcel.h"

namespace warpwalk::compiler {

// Once in a process, since LLVM's options stay set.
CompileAnswer answer(const CompileRequest& request);
CompileAnswer answer(const Parcel& parcel);

}  // namespace warpwalk::compiler
