// Whether a GPU has what a kernel needs.
#pragma once

#include "core/preset/preset.h"
#include "core/ptx/module.h"
#include "core/ptx/program.h"

namespace warpwalk {

// Throws InputError for a missing feature, naming the line and the first chip that had it. Returns remarks on
// what the GPU's own compiler would have demoted instead.
std::vector<Diagnostic> check_requirements(const ptx::Module& module, const ptx::Program& program,
                                           const Preset& preset);

}  // namespace warpwalk
