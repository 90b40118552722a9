// C++ names from the symbols that stand for them.
#pragma once

#include <string>
#include <string_view>

namespace warpwalk {

// Spells out each `$` and each byte beyond ASCII, as in "__xC3": LLVM quotes such names, and PTX cannot.
std::string plain_symbol(std::string_view symbol);

// The C++ spelling of a symbol that is mangled or comes from plain_symbol(); others come back unchanged.
std::string demangle(const std::string& symbol);

}  // namespace warpwalk
