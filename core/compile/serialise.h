// A Compiled as bytes, for the cache. The format may change with any change to this folder.
#pragma once

#include <string>
#include <string_view>

#include "core/compile/compile.h"

namespace warpwalk {

std::string serialise(Compiled compiled);
Compiled deserialise(std::string_view bytes);

}  // namespace warpwalk
