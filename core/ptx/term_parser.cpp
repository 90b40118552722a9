#include "core/ptx/term_parser.h"

#include <fmt/core.h>

#include <bit>

#include "core/base/number.h"
#include "core/base/text.h"

namespace warpwalk::ptx {
namespace {

// 12, 014, 0xC, 0b1100 and 12U; 1.5 and 1e3; a float's bits after 0f, and a double's after 0d.
std::optional<Term> unsigned_number(std::string_view text) {
  const std::string prefix = text.size() > 2 ? lower_case(text.substr(0, 2)) : "";
  const bool is_hexadecimal = prefix == "0x" || prefix == "0f" || prefix == "0d";
  if (!is_hexadecimal && text.find_first_of(".eE") != text.npos) {
    const std::optional<double> value = parse_decimal(text);
    if (!value) return std::nullopt;
    return Term{.kind = Term::Kind::Float64, .value = std::bit_cast<std::uint64_t>(*value)};
  }
  Term term;
  if (prefix == "0f") term.kind = Term::Kind::Float32;
  if (prefix == "0d") term.kind = Term::Kind::Float64;
  const int base = is_hexadecimal ? 16 : prefix == "0b" ? 2 : text.starts_with('0') ? 8 : 10;
  if (text.ends_with('U')) text.remove_suffix(1);
  if (base == 16 || base == 2) text.remove_prefix(2);
  const std::optional<std::uint64_t> value = parse_digits(text, base);
  if (!value) return std::nullopt;
  term.value = *value;
  return term;
}

Term parse_nested_term(Lexer& lexer, int depth);

std::vector<Term> parse_nested_terms(Lexer& lexer, std::string_view close, int depth) {
  if (depth > kMaxNesting) lexer.fail(lexer.peek().line, "brackets are nested too deeply");
  std::vector<Term> terms;
  if (lexer.accept(close)) return terms;
  do terms.push_back(parse_nested_term(lexer, depth + 1));
  while (lexer.accept(","));
  lexer.expect(close);
  return terms;
}

Term parse_name(Lexer& lexer) {
  Term term = Term::named(std::string(lexer.take().text));
  if (term.name == "generic" && lexer.accept("(")) {  // A variable's address is the same in every space.
    term.name = lexer.expect(Token::Kind::Word, "a variable").text;
    lexer.expect(")");
  }
  return term;
}

Term parse_nested_term(Lexer& lexer, int depth) {
  if (lexer.accept("{")) return {.kind = Term::Kind::Vector, .parts = parse_nested_terms(lexer, "}", depth)};
  if (lexer.accept("[")) return {.kind = Term::Kind::Address, .parts = parse_nested_terms(lexer, "]", depth)};
  if (lexer.accept("(")) return {.kind = Term::Kind::List, .parts = parse_nested_terms(lexer, ")", depth)};
  const bool negated = lexer.accept("!"), is_name = lexer.peek().kind == Token::Kind::Word;
  if (!is_name && lexer.peek().kind != Token::Kind::Number && lexer.peek().text != "-")
    lexer.fail_expecting("an operand");
  Term term = is_name ? parse_name(lexer) : parse_number(lexer);
  term.negated = negated;
  const bool takes_offset = is_name || term.kind == Term::Kind::Integer;
  while (takes_offset && (lexer.accept("+") || lexer.peek().text == "-"))
    term.value += parse_whole_number(lexer);
  return term;
}

}  // namespace

Term parse_number(Lexer& lexer) {
  const bool negative = lexer.accept("-");
  const Token token = lexer.expect(Token::Kind::Number, "a number");
  std::optional<Term> term = unsigned_number(token.text);
  if (!term)
    lexer.fail(token.line, fmt::format("`{}` is not a number that PTX can hold", token.text.substr(0, 60)));
  if (negative && term->kind == Term::Kind::Integer)
    term->value = -term->value;
  else if (negative)
    term->value ^= 1ULL << (term->kind == Term::Kind::Float32 ? 31 : 63);
  return *term;
}

std::uint64_t parse_whole_number(Lexer& lexer) {
  const int line = lexer.peek().line;
  const Term term = parse_number(lexer);
  if (term.kind != Term::Kind::Integer) lexer.fail(line, "expected a whole number");
  return term.value;
}

int parse_small_number(Lexer& lexer) {
  const int line = lexer.peek().line;
  const std::uint64_t value = parse_whole_number(lexer);
  if (value > 1U << 30)
    lexer.fail(line, fmt::format("{} is out of range here", static_cast<std::int64_t>(value)));
  return static_cast<int>(value);
}

Term parse_term(Lexer& lexer) { return parse_nested_term(lexer, 0); }

std::vector<Term> parse_terms(Lexer& lexer, std::string_view close) {
  return parse_nested_terms(lexer, close, 0);
}

}  // namespace warpwalk::ptx
