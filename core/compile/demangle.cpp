#include "core/compile/demangle.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <charconv>
#include <cstdlib>
#include <memory>

#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr std::string_view kSpelledByte = "__x";

bool is_plain(char byte) { return is_ascii(byte) && byte != '$'; }

std::string with_bytes_restored(std::string symbol) {
  for (std::size_t at = symbol.find(kSpelledByte); at != symbol.npos;
       at = symbol.find(kSpelledByte, at + 1)) {
    const std::string spelled = symbol.substr(at, kSpelledByte.size() + 2);
    unsigned code = 0;
    std::from_chars(spelled.data() + kSpelledByte.size(), spelled.data() + spelled.size(), code, 16);
    const std::string byte(1, static_cast<char>(code));
    if (plain_symbol(byte) == spelled) symbol.replace(at, spelled.size(), byte);
  }
  return symbol;
}

}  // namespace

std::string plain_symbol(std::string_view symbol) {
  std::string plain;
  for (const char byte : symbol)
    plain += is_plain(byte) ? std::string(1, byte)
                            : fmt::format("{}{:02X}", kSpelledByte, static_cast<unsigned char>(byte));
  return plain;
}

std::string demangle(const std::string& symbol) {
  constexpr std::size_t kLongestSymbol = 1024;  // The demangler recurses.
  if (symbol.size() > kLongestSymbol) return symbol;
  const std::string original = with_bytes_restored(symbol);
  if (!original.starts_with("_Z")) return original;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(original.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : original;
}

}  // namespace warpwalk
