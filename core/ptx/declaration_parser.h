// Reads PTX's declarations of registers, parameters and variables.
#pragma once

#include "core/ptx/lexer.h"
#include "core/ptx/module.h"

namespace warpwalk::ptx {

std::optional<Storage> storage_named(std::string_view directive);  // ".shared"

// From the storage to the semicolon: ".reg .b32 %a, %r<4>;".
std::vector<Declaration> parse_declarations(Lexer& lexer);
// Reads nothing unless a round bracket comes next.
std::vector<Declaration> parse_parameter_list(Lexer& lexer);

}  // namespace warpwalk::ptx
