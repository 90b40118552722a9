// Undoes what a book, a PDF or a slide does to code.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warpwalk {

// Nothing unless every line that is not blank starts with its number, and those rise.
std::optional<std::string> without_line_numbers(std::string_view code);

// With plain quotes, dashes and other signs in place of typographic ones.
std::string with_plain_signs(std::string code);

}  // namespace warpwalk
