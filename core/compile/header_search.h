// What a compile depends on besides the headers that it read: the places where it found none.
#pragma once

#include <string>

#include "core/compile/compile.h"

namespace warpwalk {

// Changes when a file appears or vanishes where one of the source's includes would be sought.
std::string header_search_state(const Source& source, const Compiled& compiled);

}  // namespace warpwalk
