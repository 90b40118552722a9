// The source language's view of data: what bytes mean to the person who wrote the kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk {

enum class Scalar : std::uint8_t { I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BF16 };

unsigned size_of(Scalar scalar);
bool is_float(Scalar scalar);
std::string_view name_of(Scalar scalar);  // "f32"
std::optional<Scalar> scalar_named(std::string_view name);

double read_number(Scalar scalar, const std::byte* at);
// Whole numbers in full, floats in the fewest digits that read back the same.
std::string format_number(Scalar scalar, const std::byte* at);

struct DataType;
using DataTypePtr = std::shared_ptr<const DataType>;

struct Member {
  std::string name;
  std::uint32_t offset = 0;
  DataTypePtr type;
};

struct DataType {
  enum class Kind : std::uint8_t { Scalar, Pointer, Struct, Array, Texture, Sampler, Opaque };

  Kind kind = Kind::Opaque;
  std::string name;  // As the source spells it: "float", "Particle", "const int*".
  std::uint64_t bytes = 0;
  Scalar scalar = Scalar::U8;
  DataTypePtr element;  // Of a pointer or an array; null for void* and for a pointer that closes a cycle.
  std::vector<Member> members;  // Of a struct or a vector such as float4, by offset; the gaps are padding.
};

DataTypePtr array_of(const DataTypePtr& element, std::uint64_t count);  // A count of 0 is unknown.

// The subscripts and fields that lead to byte `offset` of an array of `element`: "[3].vx", "[2][31]", "[-1]".
std::string path_to(const DataType& element, std::int64_t offset);

}  // namespace warpwalk
