// Reads PTX's numbers and operands. Each function throws InputError where it finds something else.
#pragma once

#include "core/ptx/lexer.h"
#include "core/ptx/module.h"

namespace warpwalk::ptx {

inline constexpr int kMaxNesting = 64;  // Of brackets, and of braces.

Term parse_number(Lexer& lexer);
std::uint64_t parse_whole_number(Lexer& lexer);
int parse_small_number(Lexer& lexer);  // From 0 to 2^30.

Term parse_term(Lexer& lexer);
// The terms between commas, up to and including `close`.
std::vector<Term> parse_terms(Lexer& lexer, std::string_view close);

}  // namespace warpwalk::ptx
