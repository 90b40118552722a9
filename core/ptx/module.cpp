#include "core/ptx/module.h"

#include <fmt/core.h>

#include <bit>

#include "core/base/text.h"
#include "core/compile/demangle.h"
#include "core/ptx/address_map.h"

namespace warpwalk::ptx {
namespace {

std::string with_point(const std::string& real) {
  return real.find_first_of(".en") == std::string::npos ? real + ".0" : real;
}

}  // namespace

std::string spell(const Term& term) {
  const auto number = static_cast<std::int64_t>(term.value);
  switch (term.kind) {
    case Term::Kind::Name:
      return (term.negated ? "!" : "") + term.name + (number != 0 ? fmt::format("{:+}", number) : "");
    case Term::Kind::Integer:
      return std::to_string(number);
    case Term::Kind::Float32:
      return with_point(fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(number))));
    case Term::Kind::Float64:
      return with_point(fmt::format("{}", std::bit_cast<double>(term.value)));
    case Term::Kind::Vector:
      return "{" + spell_all(term.parts) + "}";
    case Term::Kind::Address:
      return "[" + spell_all(term.parts) + "]";
    case Term::Kind::List:
      break;
  }
  return "(" + spell_all(term.parts) + ")";
}

std::string spell_all(const std::vector<Term>& terms) {
  std::string text;
  for (const Term& term : terms) text += (text.empty() ? "" : term.after_bar ? "|" : ", ") + spell(term);
  return text;
}

std::uint64_t literal_bits(const Term& number, Type type) {
  const bool is_f32 = number.kind == Term::Kind::Float32, is_f64 = number.kind == Term::Kind::Float64;
  const bool converts = (type == Type::F32 && !is_f32) || (type == Type::F64 && !is_f64);
  if (!converts) return number.value;
  const double value = is_f32   ? std::bit_cast<float>(static_cast<std::uint32_t>(number.value))
                       : is_f64 ? std::bit_cast<double>(number.value)
                                : static_cast<double>(static_cast<std::int64_t>(number.value));
  return type == Type::F64 ? std::bit_cast<std::uint64_t>(value)
                           : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

std::optional<Address> function_address(const Module& module, const std::string& symbol) {
  for (const FunctionText& function : module.functions)
    if (function.has_body && function.name == symbol) return function_address(module, function);
  return std::nullopt;
}

Address function_address(const Module& module, const FunctionText& function) {
  return region_base(Region::Code) + 16 * (&function - module.functions.data() + 1);
}

std::string plain_name(const std::string& symbol) {
  std::string name = demangle(symbol);
  if (name == symbol) return symbol;
  replace_all(name, "(anonymous namespace)::", "");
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
