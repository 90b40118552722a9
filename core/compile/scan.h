// Small helpers for picking apart the text that LLVM's tools print.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk::scan {

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }
bool is_digit(char c);
bool is_word(char c);  // A letter, a digit or an underscore.

std::string_view trim(std::string_view text);
std::vector<std::string_view> lines(std::string_view text);
// What follows or precedes the first `mark`. Without one, nothing follows and everything precedes.
std::string_view after(std::string_view text, std::string_view mark);
std::string_view before(std::string_view text, std::string_view mark);
std::string_view last_word(std::string_view text);
// The whole number at the start of `text`.
std::int64_t number(std::string_view text, std::int64_t otherwise = 0);

// The position of the bracket that closes the one at `open`, skipping quoted text; npos if there is none.
std::size_t closing(std::string_view text, std::size_t open);
// What lies between the bracket at `open` and its partner.
std::string_view inside(std::string_view text, std::size_t open);
// Trimmed pieces between the commas that lie outside all brackets and quotes.
std::vector<std::string_view> split_list(std::string_view text);

void replace_all(std::string& text, std::string_view from, std::string_view to);
// The C++ spelling of a mangled symbol; other symbols come back unchanged.
std::string demangle(const std::string& symbol);

}  // namespace warpwalk::scan
