// The kernels and variables that a compiled source offers, and finding them by the names that people use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/compile/compile.h"
#include "core/ptx/module.h"

namespace warpwalk {

// Names the PTX in messages: the source's own name where it is PTX.
std::string ptx_file_of(const Source& source);

// The compiler's tables or, for bare PTX, what its declarations show. PTX parameters have no names, and a
// 64-bit one may be a pointer.
std::vector<KernelSignature> signatures_of(const Compiled& compiled, const ptx::Module& module);
std::vector<StaticVariable> statics_of(const Compiled& compiled, const ptx::Module& module);

// Forgives letter case, spaces, and a missing namespace or template arguments. Throws InputError at `place`.
const KernelSignature& choose_kernel(const std::vector<KernelSignature>& kernels, const std::string& name,
                                     const Place& place);

// The exact name, or else the only one that differs just in letter case.
std::optional<std::size_t> position_of_name(const std::vector<std::string>& names, const std::string& name);

}  // namespace warpwalk
