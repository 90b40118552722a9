// What an editor needs to know of code: its brackets, indents, comments and matches.
#pragma once

#include <span>

#include "render/canvas/highlight.h"
#include "render/editor/text_buffer.h"

namespace warpwalk {

// Of the bracket at `position`, if there is one. Those in comments and strings do not count.
std::optional<std::size_t> matching_bracket(std::string_view code, std::span<const Token> tokens,
                                            std::size_t position);

// One step of indentation as this code has it: a tab, four spaces, or by default two.
std::string_view indent_of(std::string_view code);

enum class Shift : std::uint8_t { In, Out };
std::string shifted(std::string_view lines, std::string_view indent, Shift way);
// Takes `//` away if every line that is not blank has it, and otherwise adds it.
std::string with_comments_toggled(std::string_view lines);

// Letter case counts only if `wanted` has a capital.
std::vector<TextRange> matches_of(std::string_view code, std::string_view wanted);

}  // namespace warpwalk
