#include "core/ptx/module.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <memory>
#include <ranges>

#include "core/compile/scan.h"
#include "core/ptx/lexer.h"

namespace warpwalk::ptx {
namespace {

constexpr int kMaxNesting = 64;
constexpr std::uint64_t kMaxVariableBytes = 1ULL << 36;

std::optional<Storage> storage_named(std::string_view directive) {
  constexpr std::pair<std::string_view, Storage> kStorages[] = {
      {".reg", Storage::Register},  {".param", Storage::Parameter}, {".local", Storage::Local},
      {".shared", Storage::Shared}, {".global", Storage::Global},   {".const", Storage::Constant}};
  for (const auto& [name, storage] : kStorages)
    if (name == directive) return storage;
  return std::nullopt;
}

Term name_term(std::string name) { return {.kind = Term::Kind::Name, .name = std::move(name)}; }

std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned octal = 0;
    const char* digits = text.data() + at + 1;
    if (text[at] != '\\' || at + 1 == text.size()) {
      plain += text[at];
    } else if (at + 3 < text.size() && std::from_chars(digits, digits + 3, octal, 8).ptr == digits + 3) {
      plain += static_cast<char>(octal);
      at += 3;
    } else {
      plain += text[++at];
    }
  }
  return plain;
}

class Parser {
 public:
  Parser(std::string_view text, const std::string& file) : lexer_(text, file) { module_.file = file; }

  Module parse() {
    while (lexer_.peek().kind != Token::Kind::End) parse_top_level();
    for (FunctionText& function : module_.functions) hide_python_library(function.body);
    return std::move(module_);
  }

 private:
  // Triton and Numba point into their own files, without naming the caller. The kernel's next line is the
  // best guess, since it takes the result.
  void hide_python_library(std::vector<Statement>& body) const {
    const auto first = std::ranges::find_if(body, &Statement::source_line);
    const auto file = module_.source_files.find(first == body.end() ? -1 : first->source_file);
    if (file == module_.source_files.end() || !file->second.ends_with(".py")) return;
    const auto is_own = [&](const Statement& statement) { return statement.source_file == file->first; };
    int line = std::find_if(body.rbegin(), body.rend(), is_own)->source_line;
    for (Statement& statement : std::views::reverse(body)) {
      if (is_own(statement)) line = statement.source_line;
      statement.source_file = file->first;
      statement.source_line = line;
    }
  }

  void parse_top_level() {
    const int line = lexer_.peek().line;
    if (lexer_.accept(".version") || lexer_.accept(".target") || lexer_.peek().kind == Token::Kind::Variable)
      return lexer_.skip_line(line);
    if (lexer_.accept(".address_size")) {
      if (whole_number() != 64) lexer_.fail(line, "only PTX with `.address_size 64` is supported");
      return;
    }
    if (lexer_.accept(".section")) return skip_section();
    if (lexer_.accept(";") || parse_remark()) return;
    while (lexer_.accept(".visible") || lexer_.accept(".extern") || lexer_.accept(".weak") ||
           lexer_.accept(".common")) {
    }
    if (lexer_.accept(".entry")) return parse_function(true);
    if (lexer_.accept(".func")) return parse_function(false);
    const std::optional<Storage> storage = storage_named(lexer_.peek().text);
    if (!storage || *storage < Storage::Shared) lexer_.fail_expecting("a kernel, a function or a variable");
    for (Declaration& variable : parse_declarations()) module_.variables.push_back(std::move(variable));
  }

  // Directives that may stand anywhere and make no statement.
  bool parse_remark() {
    const int line = lexer_.peek().line;
    if (lexer_.accept(".file")) {
      const int number = small_number();
      std::string path = unescape(lexer_.expect(Token::Kind::String, "a file name").text);
      if (lexer_.peek().kind == Token::Kind::String) path += "/" + unescape(lexer_.take().text);
      module_.source_files[number] = path;
      lexer_.skip_line(line);
    } else if (lexer_.accept(".loc")) {
      parse_location(line);
    } else if (lexer_.accept(".pragma")) {
      skip_statement();
    } else {
      return false;
    }
    return true;
  }

  void parse_location(int line) {
    const auto position = [&] { return std::array{small_number(), small_number(), small_number()}; };
    const std::array<int, 3> own = position();
    std::array<int, 3> shown = own;
    // nvcc points into its own headers for inlined code, and the user wants the line that called it.
    while (lexer_.peek().line == line && lexer_.peek().kind != Token::Kind::End) {
      if (lexer_.take().text != "inlined_at") continue;
      const std::array<int, 3> caller = position();
      const auto known = shown_positions_.find(caller);
      const std::array<int, 3> outer = known != shown_positions_.end() ? known->second : caller;
      if (outer[0] != own[0]) shown = outer;
    }
    shown_positions_[own] = shown;
    if (shown[1] == 0) return;
    source_file_ = shown[0];
    source_line_ = shown[1];
  }

  void skip_statement() {
    while (!lexer_.accept(";"))
      if (lexer_.take().kind == Token::Kind::End) lexer_.fail_expecting("`;`");
  }

  void skip_section() {
    while (!lexer_.accept("}"))
      if (lexer_.take().kind == Token::Kind::End) lexer_.fail_expecting("`}`");
  }

  Term parse_number() {
    const bool negative = lexer_.accept("-");
    const Token token = lexer_.expect(Token::Kind::Number, "a number");
    std::string_view digits = token.text;
    const char prefix = digits.size() > 2 && digits[0] == '0' ? static_cast<char>(digits[1] | 0x20) : ' ';
    const bool hexadecimal = prefix == 'x' || prefix == 'f' || prefix == 'd';
    Term term;
    std::from_chars_result read{};
    if (!hexadecimal && digits.find_first_of(".eE") != std::string_view::npos) {
      double value = 0;
      read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
      term = {.kind = Term::Kind::Float64, .value = std::bit_cast<std::uint64_t>(value)};
    } else {
      if (prefix == 'f' || prefix == 'd')
        term.kind = prefix == 'f' ? Term::Kind::Float32 : Term::Kind::Float64;
      if (digits.ends_with('U')) digits.remove_suffix(1);
      const int base = hexadecimal ? 16 : prefix == 'b' ? 2 : digits.starts_with('0') ? 8 : 10;
      if (hexadecimal || prefix == 'b') digits.remove_prefix(2);
      read = std::from_chars(digits.data(), digits.data() + digits.size(), term.value, base);
    }
    if (read.ec != std::errc{} || read.ptr != digits.data() + digits.size())
      lexer_.fail(token.line,
                  fmt::format("`{}` is not a number that PTX can hold", token.text.substr(0, 60)));
    if (negative && term.kind == Term::Kind::Integer)
      term.value = -term.value;
    else if (negative)
      term.value ^= 1ULL << (term.kind == Term::Kind::Float32 ? 31 : 63);
    return term;
  }

  std::uint64_t whole_number() {
    const int line = lexer_.peek().line;
    const Term term = parse_number();
    if (term.kind != Term::Kind::Integer) lexer_.fail(line, "expected a whole number");
    return term.value;
  }

  int small_number() {
    const int line = lexer_.peek().line;
    const std::uint64_t value = whole_number();
    if (value > 1U << 30)
      lexer_.fail(line, fmt::format("{} is out of range here", static_cast<std::int64_t>(value)));
    return static_cast<int>(value);
  }

  Term parse_group(Term::Kind kind, std::string_view close, int depth) {
    if (depth > kMaxNesting) lexer_.fail(lexer_.peek().line, "brackets are nested too deeply");
    Term group{.kind = kind};
    if (lexer_.accept(close)) return group;
    do group.parts.push_back(parse_term(depth + 1));
    while (lexer_.accept(","));
    lexer_.expect(close);
    return group;
  }

  Term parse_term(int depth = 0) {
    if (lexer_.accept("{")) return parse_group(Term::Kind::Vector, "}", depth);
    if (lexer_.accept("[")) return parse_group(Term::Kind::Address, "]", depth);
    if (lexer_.accept("(")) return parse_group(Term::Kind::List, ")", depth);
    const bool negated = lexer_.accept("!");
    Term term;
    if (lexer_.peek().kind == Token::Kind::Word) {
      term = name_term(std::string(lexer_.take().text));
      if (term.name == "generic" && lexer_.accept("(")) {
        term.name = lexer_.expect(Token::Kind::Word, "a variable").text;
        lexer_.expect(")");
      }
    } else if (lexer_.peek().kind == Token::Kind::Number || lexer_.peek().text == "-") {
      term = parse_number();
    } else {
      lexer_.fail_expecting("an operand");
    }
    term.negated = negated;
    while (term.kind <= Term::Kind::Integer && (lexer_.accept("+") || lexer_.peek().text == "-"))
      term.value += whole_number();
    return term;
  }

  // The directives that come before the name.
  Declaration parse_qualifiers() {
    Declaration declaration{.line = lexer_.peek().line};
    const std::optional<Storage> storage = storage_named(lexer_.peek().text);
    if (!storage) lexer_.fail_expecting("`.param` or `.reg`");
    declaration.storage = *storage;
    lexer_.take();
    unsigned elements = 1, alignment = 0;
    bool is_pointer = false;
    while (lexer_.peek().kind == Token::Kind::Directive) {
      const Token token = lexer_.take();
      if (const Type type = type_named(token.text.substr(1)); type != Type::None) {
        declaration.type = type;
      } else if (token.text == ".align") {
        const unsigned stated = small_number();
        if (!std::has_single_bit(stated)) lexer_.fail(token.line, "an alignment must be a power of two");
        if (!is_pointer) alignment = stated;
      } else if ((token.text == ".v2" || token.text == ".v4") && *storage != Storage::Register) {
        elements = token.text[2] - '0';
      } else if (token.text == ".ptr") {
        is_pointer = true;
        declaration.points_into = Storage::Global;
      } else if (is_pointer && storage_named(token.text)) {
        declaration.points_into = storage_named(token.text);
      } else if (token.text == ".attribute") {
        lexer_.expect("(");
        lexer_.expect(".managed");
        lexer_.expect(")");
      } else {
        lexer_.fail(token.line, fmt::format("`{}` is not supported in this declaration", token.text));
      }
    }
    if (declaration.type == Type::None) lexer_.fail_expecting("a type");
    declaration.bytes = std::uint64_t{bytes_of(declaration.type)} * elements;
    declaration.alignment = std::max<std::uint32_t>(alignment, declaration.bytes);
    return declaration;
  }

  void flatten_into(std::vector<Term>& values, Term term) {
    if (term.kind > Term::Kind::Vector)
      lexer_.fail(lexer_.peek().line, "this initial value is not supported");
    if (term.kind != Term::Kind::Vector) return values.push_back(std::move(term));
    for (Term& part : term.parts) flatten_into(values, std::move(part));
  }

  Declaration parse_declarator(Declaration declaration) {
    declaration.name = lexer_.expect(Token::Kind::Word, "a name").text;
    if (lexer_.accept("<")) {
      declaration.range = small_number();
      lexer_.expect(">");
    }
    while (lexer_.accept("[")) {
      declaration.is_array = true;
      if (lexer_.accept("]")) {
        declaration.is_dynamic = true;
        continue;
      }
      const std::uint64_t count = whole_number();
      if (count > 0 && declaration.bytes > kMaxVariableBytes / count)
        lexer_.fail(declaration.line, fmt::format("`{}` is too large", declaration.name));
      declaration.bytes *= count;
      lexer_.expect("]");
    }
    if (lexer_.accept("=")) flatten_into(declaration.initial, parse_term());
    const std::uint64_t initial_bytes = declaration.initial.size() * bytes_of(declaration.type);
    if (declaration.is_dynamic) declaration.bytes = initial_bytes;
    if (initial_bytes > declaration.bytes)
      lexer_.fail(declaration.line,
                  fmt::format("`{}` has more initial values than elements", declaration.name));
    return declaration;
  }

  std::vector<Declaration> parse_declarations() {
    const Declaration common = parse_qualifiers();
    std::vector<Declaration> declarations;
    do declarations.push_back(parse_declarator(common));
    while (lexer_.accept(","));
    lexer_.expect(";");
    return declarations;
  }

  std::vector<Declaration> parse_parameter_list() {
    std::vector<Declaration> parameters;
    if (!lexer_.accept("(") || lexer_.accept(")")) return parameters;
    do parameters.push_back(parse_declarator(parse_qualifiers()));
    while (lexer_.accept(","));
    lexer_.expect(")");
    return parameters;
  }

  Dim3 parse_sizes() {
    Dim3 sizes;
    sizes.x = small_number();
    if (lexer_.accept(",")) sizes.y = small_number();
    if (lexer_.accept(",")) sizes.z = small_number();
    return sizes;
  }

  void parse_function(bool is_kernel) {
    FunctionText function{.is_kernel = is_kernel, .line = lexer_.peek().line};
    function.results = parse_parameter_list();
    function.name = lexer_.expect(Token::Kind::Word, "the function's name").text;
    function.parameters = parse_parameter_list();
    while (lexer_.peek().kind == Token::Kind::Directive) {
      if (lexer_.accept(".reqntid"))
        function.required_block = parse_sizes();
      else if (lexer_.accept(".maxntid"))
        function.max_threads = parse_sizes().volume();
      else if (lexer_.accept(".maxnreg"))
        function.max_registers = small_number();
      else if (lexer_.accept(".minnctapersm") || lexer_.accept(".maxnctapersm"))
        small_number();
      else if (!lexer_.accept(".noreturn") && !parse_remark())
        lexer_.fail(lexer_.peek().line, fmt::format("`{}` is not supported", lexer_.peek().text));
    }
    function.has_body = !lexer_.accept(";");
    if (function.has_body) parse_body(function.body);
    module_.functions.push_back(std::move(function));
  }

  void parse_body(std::vector<Statement>& body) {
    lexer_.expect("{");
    source_file_ = source_line_ = 0;
    for (int depth = 1; depth > 0;) {
      if (lexer_.accept(";") || parse_remark()) continue;
      Statement statement{
          .line = lexer_.peek().line, .source_file = source_file_, .source_line = source_line_};
      if (lexer_.accept("{")) {
        if (++depth > kMaxNesting) lexer_.fail(statement.line, "braces are nested too deeply");
        add(body, statement, Statement::Kind::Open);
      } else if (lexer_.accept("}")) {
        if (--depth > 0) add(body, statement, Statement::Kind::Close);
      } else if (lexer_.peek().kind == Token::Kind::Variable) {
        parse_variable_comment(body, statement);
      } else if (lexer_.accept(".extern") || storage_named(lexer_.peek().text)) {
        for (Declaration& declaration : parse_declarations()) {
          statement.declaration = std::move(declaration);
          add(body, statement, Statement::Kind::Declare);
        }
      } else {
        parse_label_or_instruction(body, std::move(statement));
      }
    }
  }

  static void add(std::vector<Statement>& body, Statement statement, Statement::Kind kind) {
    statement.kind = kind;
    body.push_back(std::move(statement));
  }

  void parse_variable_comment(std::vector<Statement>& body, Statement statement) {
    lexer_.take();
    statement.terms.push_back(parse_number());
    if (lexer_.peek().line == statement.line && !lexer_.accept("?")) statement.terms.push_back(parse_term());
    lexer_.skip_line(statement.line);
    add(body, std::move(statement), Statement::Kind::Variable);
  }

  void parse_label_or_instruction(std::vector<Statement>& body, Statement statement) {
    if (lexer_.accept("@")) statement.guard = parse_term();
    statement.name = lexer_.expect(Token::Kind::Word, "an instruction").text;
    if (lexer_.accept(":")) {
      if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) return skip_statement();
      if (!lexer_.accept(".branchtargets")) return add(body, std::move(statement), Statement::Kind::Label);
      branch_targets_[statement.name] = parse_group(Term::Kind::List, ";", 0).parts;
      return;
    }
    while (lexer_.peek().kind == Token::Kind::Directive) statement.name += lexer_.take().text;
    for (bool after_bar = false; !lexer_.accept(";");) {
      statement.terms.push_back(parse_term());
      statement.terms.back().after_bar = after_bar;
      after_bar = lexer_.accept("|");
      if (!after_bar && !lexer_.accept(",") && lexer_.peek().text != ";") lexer_.fail_expecting("`,` or `;`");
    }
    if (statement.name.starts_with("brx.idx")) return add_jump_table(body, statement);
    if (statement.name.starts_with("cp.async.ca.") || statement.name.starts_with("cp.async.cg."))
      return add_copy(body, statement);
    body.push_back(std::move(statement));
  }

  // An asynchronous copy becomes a load and a store, so that every instruction makes one kind of access.
  void add_copy(std::vector<Statement>& body, const Statement& copy) {
    const bool is_hinted = copy.name.find("cache_hint") != std::string::npos;
    const std::uint64_t bytes = copy.terms.size() >= 3 ? copy.terms[2].value : 0;
    if (bytes != 4 && bytes != 8 && bytes != 16)
      lexer_.fail(copy.line, "`cp.async` needs two addresses and a size of 4, 8 or 16");
    const auto count = static_cast<std::uint32_t>(bytes / 4);
    Term words{.kind = Term::Kind::Vector};
    for (unsigned word = 0; word < count; ++word)
      words.parts.push_back(name_term(fmt::format("%copied{}", word)));
    const std::string shape = count == 1 ? ".b32" : fmt::format(".v{}.b32", count);
    Statement step = copy;
    step.declaration = {.name = "%copied", .type = Type::B32, .bytes = 4, .range = count, .line = copy.line};
    add(body, step, Statement::Kind::Open);
    add(body, step, Statement::Kind::Declare);
    step.name = "cp.async.global" + shape;
    step.terms = {words, copy.terms[1]};
    if (copy.terms.size() > (is_hinted ? 4 : 3)) step.terms.push_back(copy.terms[3]);
    body.push_back(step);
    step.name = "st.shared" + shape;
    step.terms = {copy.terms[0], words};
    body.push_back(step);
    add(body, step, Statement::Kind::Close);
  }

  // A jump table becomes a chain of comparisons, so that every branch has two sides.
  void add_jump_table(std::vector<Statement>& body, const Statement& jump) {
    if (jump.guard || jump.terms.size() != 2 || !branch_targets_.contains(jump.terms[1].name))
      lexer_.fail(jump.line,
                  "`brx.idx` needs an index and a `.branchtargets` list above it, and takes no guard");
    Statement step = jump;
    step.declaration = {.name = "%case", .type = Type::Pred, .bytes = 1, .line = jump.line};
    add(body, step, Statement::Kind::Open);
    add(body, step, Statement::Kind::Declare);
    std::uint64_t index = 0;
    const auto targets = branch_targets_.extract(jump.terms[1].name);
    for (const Term& label : targets.mapped()) {
      step.name = "setp.eq.u32";
      step.guard.reset();
      step.terms = {name_term("%case"), jump.terms[0], {.value = index++}};
      body.push_back(step);
      step.name = "bra";
      step.guard = name_term("%case");
      step.terms = {label};
      body.push_back(step);
    }
    add(body, step, Statement::Kind::Close);
  }

  Lexer lexer_;
  Module module_;
  int source_file_ = 0, source_line_ = 0;
  std::map<std::array<int, 3>, std::array<int, 3>> shown_positions_;
  std::map<std::string, std::vector<Term>> branch_targets_;
};

}  // namespace

Module parse_module(std::string_view text, const std::string& file) { return Parser(text, file).parse(); }

std::string plain_name(const std::string& symbol) {
  std::string name = scan::demangle(symbol);
  if (name == symbol) return symbol;
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(kAnonymous)) != std::string::npos;)
    name.erase(at, kAnonymous.size());
  for (std::size_t at = 0; (at = name.find("[abi:")) != std::string::npos;)  // Numba's tags.
    name.erase(at, name.find(']', at) + 1 - at);
  // Backwards from the end: first the parameters, then the name, which a space parts from a return type.
  std::size_t end = name.size(), start = name.size();
  for (int depth = 0; start > 0 && (depth > 0 || name[start - 1] != ' '); --start) {
    const char c = name[start - 1];
    depth += (c == ')' || c == '>') - (c == '(' || c == '<');
    if (c == '(' && depth == 0 && end == name.size() && name.back() == ')') end = start - 1;
  }
  return name.substr(start, end - start);
}

}  // namespace warpwalk::ptx
