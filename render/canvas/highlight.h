// Syntax colouring for the C-like kernel languages and PTX.
#pragma once

#include <string_view>
#include <vector>

#include "render/canvas/theme.h"

namespace warpwalk {

enum class Token : std::uint8_t { Plain, Keyword, Builtin, Literal, Comment };

std::vector<Token> highlight(std::string_view code);  // One for each byte.
Color color_of(const Theme& theme, Token token);

}  // namespace warpwalk
