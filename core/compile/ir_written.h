// The edits that stop opt and llc from dropping or merging what the source wrote, for the written build.
#pragma once

#include <set>

#include "core/compile/ir_module.h"

namespace warpwalk::ir {

// opt leaves a shielded function alone while it simplifies the prelude's, and inlines it after `unshield`.
void shield(Function& function, const Module& module);
void unshield(Module& module);

// Gives a use to everything that the function loads or assigns, so that opt finds none of it dead. The use is
// a call of kKeepFunction, which `release_values` takes out again.
inline constexpr const char* kKeepFunction = "ww.keep";
void keep_values(Function& function);
void release_values(Function& function);

// Each access that this makes volatile gets a location of its own, by which the word is taken out of the PTX
// again. Returns those locations.
std::set<int> make_accesses_volatile(Module& module);

}  // namespace warpwalk::ir
