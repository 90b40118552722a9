// Picks apart the bracketed lists in what compilers print: IR, PTX and C++ signatures.
#pragma once

#include <string_view>
#include <vector>

namespace warpwalk {

// The position of the bracket that closes the one at `open`, skipping quoted text; npos if there is none.
std::size_t closing_bracket(std::string_view text, std::size_t open);
// What lies between the bracket at `open` and its partner.
std::string_view inside_brackets(std::string_view text, std::size_t open);
// Trimmed pieces between the commas that lie outside all brackets and quotes.
std::vector<std::string_view> split_list(std::string_view text);

// What follows the last space, such as the name in "ptr align 4 %p".
std::string_view last_word(std::string_view text);

}  // namespace warpwalk
