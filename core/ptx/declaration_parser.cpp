#include "core/ptx/declaration_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <span>

#include "core/ptx/term_parser.h"

namespace warpwalk::ptx {
namespace {

constexpr std::uint64_t kMaxVariableBytes = 1ULL << 36;

// The directives that come before the name.
Declaration parse_qualifiers(Lexer& lexer) {
  Declaration declaration{.line = lexer.peek().line};
  const std::optional<Storage> storage = storage_named(lexer.peek().text);
  if (!storage) lexer.fail_expecting("`.param` or `.reg`");
  declaration.storage = *storage;
  lexer.take();
  unsigned elements = 1, alignment = 0;
  bool is_pointer = false;
  while (lexer.peek().kind == Token::Kind::Directive) {
    const Token token = lexer.take();
    if (const Type type = type_named(token.text.substr(1)); type != Type::None) {
      declaration.type = type;
    } else if (token.text == ".align") {
      const unsigned stated = parse_small_number(lexer);
      if (!std::has_single_bit(stated)) lexer.fail(token.line, "an alignment must be a power of two");
      if (!is_pointer) alignment = stated;
    } else if ((token.text == ".v2" || token.text == ".v4") && *storage != Storage::Register) {
      elements = token.text[2] - '0';
    } else if (token.text == ".ptr") {
      is_pointer = true;
      declaration.points_into = Storage::Global;
    } else if (is_pointer && storage_named(token.text)) {
      declaration.points_into = storage_named(token.text);
    } else if (token.text == ".attribute") {
      lexer.expect("(");
      lexer.expect(".managed");
      lexer.expect(")");
    } else {
      lexer.fail(token.line, fmt::format("`{}` is not supported in this declaration", token.text));
    }
  }
  if (declaration.type == Type::None) lexer.fail_expecting("a type");
  declaration.bytes = std::uint64_t{bytes_of(declaration.type)} * elements;
  declaration.alignment = std::max<std::uint32_t>(alignment, declaration.bytes);
  return declaration;
}

// `extents` are the lengths of the axes that `term` spans, the outermost first.
void add_initial_values(const Lexer& lexer, Declaration& declaration, Term term,
                        std::span<const std::uint64_t> extents) {
  std::vector<Term>& values = declaration.initial;
  if (!term.has_brackets()) return values.push_back(std::move(term));
  if (term.kind != Term::Kind::Vector) lexer.fail(lexer.peek().line, "this initial value is not supported");
  if (!extents.empty()) extents = extents.subspan(1);
  std::uint64_t row_length = 1;
  for (const std::uint64_t extent : extents) row_length *= extent;
  for (Term& part : term.parts) {
    const bool must_fill_row = part.has_brackets() && !extents.empty() && &part != &term.parts.back();
    const std::size_t row_end = values.size() + row_length;
    add_initial_values(lexer, declaration, std::move(part), extents);
    if (must_fill_row && values.size() != row_end)
      lexer.fail(declaration.line, fmt::format("each row of `{}` but the last must list its {} values",
                                               declaration.name, row_length));
  }
}

Declaration parse_declarator(Lexer& lexer, Declaration declaration) {
  declaration.name = lexer.expect(Token::Kind::Word, "a name").text;
  if (lexer.accept("<")) {
    declaration.range = parse_small_number(lexer);
    lexer.expect(">");
  }
  const std::uint64_t vector_length = declaration.bytes / bytes_of(declaration.type);
  std::vector<std::uint64_t> extents;
  while (lexer.accept("[")) {
    declaration.is_array = true;
    if (lexer.accept("]")) {
      declaration.is_dynamic = true;
      extents.push_back(0);
      continue;
    }
    const std::uint64_t count = parse_whole_number(lexer);
    if (count > 0 && declaration.bytes > kMaxVariableBytes / count)
      lexer.fail(declaration.line, fmt::format("`{}` is too large", declaration.name));
    declaration.bytes *= count;
    extents.push_back(count);
    lexer.expect("]");
  }
  if (vector_length > 1) extents.push_back(vector_length);
  if (lexer.accept("=")) add_initial_values(lexer, declaration, parse_term(lexer), extents);
  const std::uint64_t initial_bytes = declaration.initial.size() * bytes_of(declaration.type);
  if (declaration.is_dynamic) declaration.bytes = initial_bytes;
  if (initial_bytes > declaration.bytes)
    lexer.fail(declaration.line, fmt::format("`{}` has more initial values than elements", declaration.name));
  return declaration;
}

}  // namespace

std::optional<Storage> storage_named(std::string_view directive) {
  constexpr std::pair<std::string_view, Storage> kStorages[] = {
      {".reg", Storage::Register},  {".param", Storage::Parameter}, {".local", Storage::Local},
      {".shared", Storage::Shared}, {".global", Storage::Global},   {".const", Storage::Constant}};
  for (const auto& [name, storage] : kStorages)
    if (name == directive) return storage;
  return std::nullopt;
}

std::vector<Declaration> parse_declarations(Lexer& lexer) {
  const Declaration common = parse_qualifiers(lexer);
  std::vector<Declaration> declarations;
  do declarations.push_back(parse_declarator(lexer, common));
  while (lexer.accept(","));
  lexer.expect(";");
  return declarations;
}

std::vector<Declaration> parse_parameter_list(Lexer& lexer) {
  std::vector<Declaration> parameters;
  if (!lexer.accept("(") || lexer.accept(")")) return parameters;
  do parameters.push_back(parse_declarator(lexer, parse_qualifiers(lexer)));
  while (lexer.accept(","));
  lexer.expect(")");
  return parameters;
}

}  // namespace warpwalk::ptx
