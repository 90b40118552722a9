// A function's statements to instructions, with their labels resolved.
#pragma once

#include "core/ptx/body.h"
#include "core/ptx/linker.h"

namespace warpwalk::ptx {

// Records the function's parameters and the size of its frame in `layout`.
Body read_body(Linker& linker, const FunctionText& text, Function& layout);

}  // namespace warpwalk::ptx
