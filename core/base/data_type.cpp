#include "core/base/data_type.h"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "core/base/small_float.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr std::array<std::string_view, 12> kScalarNames = {"i8",  "u8",  "i16", "u16", "i32", "u32",
                                                           "i64", "u64", "f16", "f32", "f64", "bf16"};

template <class T>
T load(const std::byte* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <class Visit>
auto visit_number(Scalar scalar, const std::byte* at, Visit visit) {
  switch (scalar) {
    case Scalar::I8:
      return visit(int{load<std::int8_t>(at)});
    case Scalar::U8:
      return visit(int{load<std::uint8_t>(at)});
    case Scalar::I16:
      return visit(int{load<std::int16_t>(at)});
    case Scalar::U16:
      return visit(int{load<std::uint16_t>(at)});
    case Scalar::I32:
      return visit(load<std::int32_t>(at));
    case Scalar::U32:
      return visit(load<std::uint32_t>(at));
    case Scalar::I64:
      return visit(load<std::int64_t>(at));
    case Scalar::U64:
      return visit(load<std::uint64_t>(at));
    case Scalar::F16:
      return visit(static_cast<float>(widen(load<std::uint16_t>(at), kHalf)));
    case Scalar::BF16:
      return visit(static_cast<float>(widen(load<std::uint16_t>(at), kBrainFloat)));
    case Scalar::F32:
      return visit(load<float>(at));
    case Scalar::F64:
      break;
  }
  return visit(load<double>(at));
}

std::string path_inside(const DataType& type, std::int64_t offset) {
  if (type.kind == DataType::Kind::Array && type.element) return path_to(*type.element, offset);
  for (const Member& member : type.members) {
    const std::int64_t inside = offset - member.offset;
    if (member.type && inside >= 0 && inside < static_cast<std::int64_t>(member.type->bytes))
      return "." + member.name + path_inside(*member.type, inside);
  }
  return "";
}

}  // namespace

unsigned size_of(Scalar scalar) {
  constexpr std::array<std::uint8_t, 12> kSizes = {1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 2};
  return kSizes[static_cast<unsigned>(scalar)];
}

bool is_float(Scalar scalar) { return scalar >= Scalar::F16; }

std::string_view name_of(Scalar scalar) { return kScalarNames[static_cast<unsigned>(scalar)]; }

std::optional<Scalar> scalar_named(std::string_view name) {
  for (unsigned index = 0; index < kScalarNames.size(); ++index)
    if (kScalarNames[index] == name) return static_cast<Scalar>(index);
  return std::nullopt;
}

double read_number(Scalar scalar, const std::byte* at) {
  return visit_number(scalar, at, [](auto value) { return static_cast<double>(value); });
}

std::string format_number(Scalar scalar, const std::byte* at) {
  return visit_number(scalar, at, [](auto value) { return fmt::format("{}", value); });
}

DataTypePtr array_of(const DataTypePtr& element, std::uint64_t count) {
  const std::string_view name = element->name, base = before(name, "[");
  return std::make_shared<DataType>(DataType{
      DataType::Kind::Array,
      fmt::format("{}[{}]{}", base, count > 0 ? std::to_string(count) : "", name.substr(base.size())),
      element->bytes * count, element->scalar, element});
}

std::string path_to(const DataType& element, std::int64_t offset) {
  const auto stride = static_cast<std::int64_t>(element.bytes > 0 ? element.bytes : 1);
  const std::int64_t inside = (offset % stride + stride) % stride;
  return fmt::format("[{}]{}", (offset - inside) / stride, path_inside(element, inside));
}

}  // namespace warpwalk
