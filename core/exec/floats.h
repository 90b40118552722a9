// Floats of any PTX type as doubles, with the modifiers that apply on the way in and out.
#pragma once

#include "core/exec/operations.h"
#include "core/exec/rounding.h"

namespace warpwalk {

// Reads .rn and its kin, .ftz and .sat, and what the chip's own floats add to them.
void read_float_modifiers(Step& step, const Preset& preset);

constexpr bool is_pair(ptx::Type type) { return type == ptx::Type::F16x2 || type == ptx::Type::BF16x2; }

// For a pair, these take and give one half.
double unpack_float(std::uint64_t bits, ptx::Type type, const Step& step);
std::uint64_t pack_float(double value, ptx::Type type, const Step& step);

// A long double holds every 64-bit integer exactly, so nothing is rounded twice.
long double integer_value(std::uint64_t bits, ptx::Type type);

}  // namespace warpwalk
