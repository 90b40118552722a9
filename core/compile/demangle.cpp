#include "core/compile/demangle.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace warpwalk {

std::string demangle(const std::string& symbol) {
  constexpr std::size_t kLongestSymbol = 1024;  // The demangler recurses.
  if (!symbol.starts_with("_Z") || symbol.size() > kLongestSymbol) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

}  // namespace warpwalk
