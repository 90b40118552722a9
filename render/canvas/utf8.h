// UTF-8 text, letter by letter.
#pragma once

#include <string>
#include <string_view>

namespace warpwalk {

// Removes the first letter from UTF-8 text that is not empty. A broken sequence reads as U+FFFD.
char32_t take_letter(std::string_view& text);
void append_letter(std::string& text, char32_t letter);

}  // namespace warpwalk
