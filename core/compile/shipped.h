// PTX that is made when Warpwalk is built, so that its examples and lessons open at once and need no
// compiler.
#pragma once

#include <optional>
#include <string>

#include "core/compile/compile.h"

namespace warpwalk {

// What was compiled from the file `from`, as if that had lain at `to`.
Compiled moved_source(Compiled compiled, const std::string& from, const std::string& to);

// What was compiled for this source when Warpwalk was built, if anything was.
std::optional<Compiled> shipped_ptx(const Source& source, Build build);
// Makes that, unless the source has headers of its own, and returns its file. Throws InputError.
std::string ship_ptx(const Source& source, Build build);

}  // namespace warpwalk
