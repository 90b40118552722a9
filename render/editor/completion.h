// The names that may finish a word: the file's own, and its language's built-ins.
#pragma once

#include <span>

#include "core/compile/compile.h"
#include "render/canvas/highlight.h"
#include "render/editor/text_buffer.h"

namespace warpwalk {

// For the word that ends at the caret. The file's own names come first, and the nearest of those first.
std::vector<std::string> completions(const TextBuffer& buffer, std::span<const Token> tokens,
                                     Language language);

}  // namespace warpwalk
