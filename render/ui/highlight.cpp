#include "render/ui/highlight.h"

#include <cctype>
#include <string>

namespace warpwalk {
namespace {

constexpr std::string_view kCodeKeywords =
    " auto bool break case char class const constant constexpr continue default device do double else enum "
    "extern"
    " false float for global half if inline int kernel local long namespace return short signed sizeof static"
    " struct switch template threadgroup true typedef typename uint union unsigned using void volatile "
    "while ";
constexpr std::string_view kCodeBuiltins =
    " threadIdx blockIdx blockDim gridDim warpSize barrier printf assert ";

Token token_of_word(std::string_view word) {
  if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) return Token::Number;
  const std::string padded = std::string(" ").append(word) + ' ';
  if (word.front() == '#' || kCodeKeywords.find(padded) != std::string_view::npos) return Token::Keyword;
  for (const std::string_view start : {"__", "atomic", "get_", "tex1D", "tex2D", "simd_", "%"})
    if (word.starts_with(start)) return Token::Builtin;
  return kCodeBuiltins.find(padded) != std::string_view::npos ? Token::Builtin : Token::Plain;
}

}  // namespace

std::vector<Token> highlight(std::string_view code) {
  const auto in_word = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
  std::vector<Token> tokens(code.size());
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view rest = code.substr(at);
    std::size_t length = 1;
    Token token = Token::Plain;
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      length = rest[1] == '/' ? rest.find('\n') : std::min(rest.find("*/", 2), rest.size()) + 2;
      token = Token::Comment;
    } else if (rest.front() == '"') {
      length = std::min(rest.find_first_of("\"\n", 1), rest.size()) + 1;
      token = Token::Number;
    } else if (in_word(rest.front()) || rest.front() == '#' || rest.front() == '%') {
      const bool number = std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
      while (length < rest.size() && (in_word(rest[length]) || (number && rest[length] == '.'))) ++length;
      if (length > 1 || in_word(rest.front())) token = token_of_word(rest.substr(0, length));
    }
    length = std::min(length, rest.size());
    std::fill_n(&tokens[at], length, token);
    at += length;
  }
  return tokens;
}

Color color_of(const Theme& theme, Token token) {
  switch (token) {
    case Token::Keyword:
      return theme.nth(4);
    case Token::Builtin:
      return theme.texture;
    case Token::Number:
      return theme.warning;
    case Token::Comment:
      return mix(theme.faint, theme.muted, 0.5F);
    default:
      return theme.text;
  }
}

}  // namespace warpwalk
