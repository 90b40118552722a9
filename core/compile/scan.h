// Small helpers for picking apart the text that LLVM's tools print.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpwalk::scan {

std::string_view last_word(std::string_view text);

// The position of the bracket that closes the one at `open`, skipping quoted text; npos if there is none.
std::size_t closing(std::string_view text, std::size_t open);
// What lies between the bracket at `open` and its partner.
std::string_view inside(std::string_view text, std::size_t open);
// Trimmed pieces between the commas that lie outside all brackets and quotes.
std::vector<std::string_view> split_list(std::string_view text);

// The C++ spelling of a mangled symbol; other symbols come back unchanged.
std::string demangle(const std::string& symbol);

}  // namespace warpwalk::scan
