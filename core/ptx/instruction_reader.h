// One statement to one Instruction, checked against its Form.
#pragma once

#include "core/ptx/scope.h"

namespace warpwalk::ptx {

// Leaves a branch's target unset; the label's name is the statement's first term.
Instruction read_instruction(const Statement& statement, Scopes& scopes, Linker& linker);

}  // namespace warpwalk::ptx
