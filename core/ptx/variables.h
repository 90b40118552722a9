// Where each source variable's value is at each instruction, worked out from the compiler's markers.
#pragma once

#include "core/ptx/body.h"

namespace warpwalk::ptx {

// A marker's `table_index` is the variable's index, and its operand, if it has one, is the variable's place.
// Removes the markers, mending targets and blocks, and returns ranges over the code that is left.
std::vector<VariableRange> extract_variables(Body& body);

}  // namespace warpwalk::ptx
