// An instruction's name as a reader would look it up.
#pragma once

#include <string_view>

#include "core/ptx/program.h"

namespace warpwalk {

// Decoding splits some instructions into halves whose names are not PTX. Each half goes by the name of the
// whole.
std::string_view shown_opcode(const ptx::Instruction& instruction);

}  // namespace warpwalk
