// PTX's fundamental types.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/data_type.h"

namespace warpwalk::ptx {

// clang-format off
enum class Type : std::uint8_t {
  None, Pred, B8, B16, B32, B64, U8, U16, U32, U64, S8, S16, S32, S64, F16, BF16, F16x2, BF16x2, TF32, F32, F64,
};
inline constexpr std::array<std::string_view, 21> kTypeNames = {
  "", "pred", "b8", "b16", "b32", "b64", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64",
  "f16", "bf16", "f16x2", "bf16x2", "tf32", "f32", "f64",
};
// clang-format on

constexpr unsigned bytes_of(Type type) {
  constexpr std::array<std::uint8_t, 21> kBytes = {0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 1,
                                                   2, 4, 8, 2, 2, 4, 4, 4, 4, 8};
  return kBytes[static_cast<unsigned>(type)];
}
constexpr bool is_signed(Type type) { return type >= Type::S8 && type <= Type::S64; }
constexpr bool is_float(Type type) { return type >= Type::F16; }

// How to show a value of the type. Bare bits and packed pairs are unsigned numbers.
constexpr Scalar scalar_of(Type type) {
  using enum Scalar;
  constexpr std::array<Scalar, 21> kScalars = {U32, U8,  U8,  U16, U32,  U64, U8,  U16, U32, U64, I8,
                                               I16, I32, I64, F16, BF16, U32, U32, F32, F32, F64};
  return kScalars[static_cast<unsigned>(type)];
}

constexpr Type type_named(std::string_view name) {
  for (unsigned index = 1; index < kTypeNames.size(); ++index)
    if (kTypeNames[index] == name) return static_cast<Type>(index);
  return Type::None;
}

}  // namespace warpwalk::ptx
