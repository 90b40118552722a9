// One statement to one Instruction, checked against its Form.
#pragma once

#include "core/ptx/scope.h"

namespace warpwalk::ptx {

// Leaves a branch's target unset; the label's name is the statement's first term.
Instruction read_instruction(const Statement& statement, Scopes& scopes, Linker& linker);

// Rewrites each call to a function that the interpreter serves as a single statement, such as
// "__nv_sinf %f2, %f1", in place of the stores and loads of its parameters.
std::vector<Statement> inline_library_calls(const std::vector<Statement>& body, const Linker& linker);

}  // namespace warpwalk::ptx
