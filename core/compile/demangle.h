// C++ names from the symbols that stand for them.
#pragma once

#include <string>

namespace warpwalk {

// The C++ spelling of a mangled symbol; other symbols come back unchanged.
std::string demangle(const std::string& symbol);

}  // namespace warpwalk
