// The steps from source to PTX, with no cache.
#pragma once

#include "core/compile/compile.h"

namespace warpwalk {

// The source is in any language but PTX. Throws InputError.
Compiled run_compilers(const Source& source, Build build, const Limits& limits);

}  // namespace warpwalk
