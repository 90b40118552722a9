#include "render/canvas/highlight.h"

#include <algorithm>

#include "core/base/text.h"

namespace warpwalk {
namespace {

// clang-format off
constexpr std::string_view kCodeKeywords[] = {
    "auto", "bool", "break", "case", "char", "class", "const", "constant", "constexpr", "continue", "default",
    "device", "do", "double", "else", "enum", "extern", "false", "float", "for", "global", "half", "if",
    "inline", "int", "kernel", "local", "long", "namespace", "return", "short", "signed", "sizeof", "static",
    "struct", "switch", "template", "threadgroup", "true", "typedef", "typename", "uint", "union", "unsigned",
    "using", "void", "volatile", "while"};
// clang-format on
constexpr std::string_view kCodeBuiltins[] = {"threadIdx", "blockIdx", "blockDim", "gridDim",
                                              "warpSize",  "barrier",  "printf",   "assert"};
constexpr std::string_view kBuiltinStarts[] = {"__", "atomic", "get_", "tex1D", "tex2D", "simd_", "%"};

struct Lexeme {
  std::size_t length = 1;  // It may run past the end of the code.
  Token token = Token::Plain;
};

Token token_of_word(std::string_view word) {
  if (is_digit(word.front())) return Token::Literal;
  if (word.front() == '#' || std::ranges::count(kCodeKeywords, word) > 0) return Token::Keyword;
  const bool builtin =
      std::ranges::count(kCodeBuiltins, word) > 0 ||
      std::ranges::any_of(kBuiltinStarts, [&](std::string_view start) { return word.starts_with(start); });
  return builtin ? Token::Builtin : Token::Plain;
}

std::size_t string_length(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() && rest[at] != '"' && rest[at] != '\n') at += rest[at] == '\\' ? 2 : 1;
  return at + 1;
}

// `#` starts a directive and `%` a PTX register, but after an operand `%` is a remainder.
bool starts_word(std::string_view rest, char previous) {
  if (rest.front() != '#' && rest.front() != '%') return is_word_part(rest.front());
  const bool after_operand = is_word_part(previous) || previous == ')' || previous == ']';
  return !after_operand && rest.size() > 1 && is_letter(rest[1]);
}

Lexeme next_lexeme(std::string_view rest, char previous) {
  if (rest.starts_with("//")) return {rest.find('\n'), Token::Comment};
  if (rest.starts_with("/*")) return {std::min(rest.find("*/", 2), rest.size()) + 2, Token::Comment};
  if (rest.front() == '"') return {string_length(rest), Token::Literal};
  if (!starts_word(rest, previous)) return {};
  std::size_t length = 1;
  while (length < rest.size() &&
         (is_word_part(rest[length]) || (is_digit(rest.front()) && rest[length] == '.')))
    ++length;
  return {length, token_of_word(rest.substr(0, length))};
}

}  // namespace

std::vector<Token> highlight(std::string_view code) {
  std::vector<Token> tokens;
  tokens.reserve(code.size());
  for (std::size_t at = 0; at < code.size(); at = tokens.size()) {
    const auto [length, token] = next_lexeme(code.substr(at), at > 0 ? code[at - 1] : '\n');
    tokens.insert(tokens.end(), std::min(length, code.size() - at), token);
  }
  return tokens;
}

Color color_of(const Theme& theme, Token token) {
  switch (token) {
    case Token::Keyword:
      return theme.nth(4);
    case Token::Builtin:
      return theme.texture;
    case Token::Literal:
      return theme.warning;
    case Token::Comment:
      return mix(theme.faint, theme.muted, 0.5F);
    default:
      return theme.text;
  }
}

}  // namespace warpwalk
