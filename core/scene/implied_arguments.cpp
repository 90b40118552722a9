#include "core/scene/implied_arguments.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/compile/brackets.h"
#include "core/compile/demangle.h"
#include "core/scene/layout.h"

namespace warpwalk {
namespace {

enum class Implied : std::uint8_t { Unused, Count, ElementBytes, Rows, Columns, RowBytes, No };
constexpr std::array<std::string_view, 6> kImpliedNames = {"unused pointer", "element count", "element size",
                                                           "row count",      "column count",  "row size"};

Parameter implied_parameter(Implied what) {
  return {"", std::make_shared<DataType>(DataType{DataType::Kind::Scalar,
                                                  std::string(kImpliedNames[static_cast<std::size_t>(what)]),
                                                  8, Scalar::U64})};
}

Implied implied_by(const Parameter& parameter) {
  return static_cast<Implied>(std::ranges::find(kImpliedNames, parameter.type->name) - kImpliedNames.begin());
}

// Null for a record or a complex number.
DataTypePtr numba_scalar(std::string_view demangled) {
  constexpr std::pair<std::string_view, Scalar> kScalars[] = {
      {"bool", Scalar::U8},          {"signed char", Scalar::I8},     {"unsigned char", Scalar::U8},
      {"short", Scalar::I16},        {"unsigned short", Scalar::U16}, {"int", Scalar::I32},
      {"unsigned int", Scalar::U32}, {"long long", Scalar::I64},      {"unsigned long long", Scalar::U64},
      {"half", Scalar::F16},         {"float", Scalar::F32},          {"double", Scalar::F64}};
  for (const auto& [name, scalar] : kScalars)
    if (name == demangled) return scalar_type(scalar);
  return nullptr;
}

// The symbol spells out the types, as in "add(Array<float, 1, C, mutable, aligned>, double)". An array is two
// pointers to Python's objects, its count, its element's size, its data, its shape and its strides.
// Empty unless all are numbers, or row-major arrays of them with one or two dimensions.
std::vector<Parameter> numba_parameters(const std::string& symbol) {
  constexpr std::size_t kLongestSymbol = 1024;  // The demangler recurses.
  if (symbol.size() > kLongestSymbol || !contains(symbol, "5ArrayI")) return {};
  const std::string signature = demangle(symbol);
  if (!contains(signature, "[abi:")) return {};
  std::vector<Parameter> parameters;
  const auto imply = [&](std::initializer_list<Implied> all) {
    for (const Implied what : all) parameters.push_back(implied_parameter(what));
  };
  for (const std::string_view type : split_list(before(after(signature, "("), ")"))) {
    const bool is_array = type.starts_with("Array<");
    const DataTypePtr scalar = numba_scalar(is_array ? before(after(type, "<"), ",") : type);
    const std::int64_t rank = leading_number(after(type, ", "));
    if (!scalar || rank > 2 || (is_array && rank < 1) || (rank == 2 && contains(type, ", F,"))) return {};
    if (is_array) imply({Implied::Unused, Implied::Unused, Implied::Count, Implied::ElementBytes});
    parameters.push_back({"", is_array
                                  ? std::make_shared<DataType>(DataType{
                                        DataType::Kind::Pointer, scalar->name + "*", 8, Scalar::U64, scalar})
                                  : scalar});
    if (rank == 1) imply({Implied::Count, Implied::ElementBytes});
    if (rank == 2) imply({Implied::Rows, Implied::Columns, Implied::RowBytes, Implied::ElementBytes});
  }
  return parameters;
}

bool mentions(const ptx::Term& term, const std::string& name) {
  return term.name == name ||
         std::ranges::any_of(term.parts, [&](const ptx::Term& part) { return mentions(part, name); });
}

}  // namespace

void mark_implied(const ptx::FunctionText& kernel, std::vector<Parameter>& parameters) {
  const auto bytes = [](const Parameter& parameter) { return parameter.type->bytes; };
  if (std::vector<Parameter> numbas = numba_parameters(kernel.name);
      std::ranges::equal(numbas, parameters, {}, bytes, bytes)) {
    parameters = std::move(numbas);
    return;
  }
  // Triton fixes the block's size, and ends the list with up to two pointers to scratch memory.
  const std::size_t count = parameters.size();
  for (std::size_t left = count; kernel.required_block && left > 0 && left + 2 > count; --left) {
    const ptx::Declaration& last = kernel.parameters[left - 1];
    const auto uses = [&](const ptx::Statement& statement) {
      return std::ranges::any_of(statement.terms,
                                 [&](const ptx::Term& term) { return mentions(term, last.name); });
    };
    if (last.points_into != ptx::Storage::Global || last.bytes != 8 || std::ranges::any_of(kernel.body, uses))
      break;
    parameters[left - 1] = implied_parameter(Implied::Unused);
  }
}

bool is_implied(const Parameter& parameter) { return implied_by(parameter) != Implied::No; }

std::optional<std::size_t> array_described_by(std::span<const Parameter> parameters, std::size_t index) {
  if (implied_by(parameters[index]) == Implied::Unused) return std::nullopt;
  while (index > 0 && implied_by(parameters[index]) != Implied::Unused) --index;
  constexpr std::size_t kDataAfterLastUnused = 3;  // See numba_parameters().
  return index + kDataAfterLastUnused;
}

bool is_matrix(std::span<const Parameter> parameters, std::size_t index) {
  return index + 1 < parameters.size() && implied_by(parameters[index + 1]) == Implied::Rows;
}

std::uint64_t implied_value(const Parameter& parameter, const Buffer& array) {
  const std::uint64_t bytes = array.element->bytes, columns = std::max(array.columns, 1U);
  const std::array<std::uint64_t, 6> values = {0,       array.count,    bytes, array.count / columns,
                                               columns, columns * bytes};
  return values.at(static_cast<std::size_t>(implied_by(parameter)));
}

}  // namespace warpwalk
