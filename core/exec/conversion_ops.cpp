// Conversions between types.
#include <cmath>

#include "core/exec/floats.h"
#include "core/exec/lanewise.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Type;
using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

uint64_t clamp_to_integer(long double value, Type type) {
  const uint64_t top = ~0ULL >> (64 - 8 * ptx::bytes_of(type) + ptx::is_signed(type));
  if (value >= static_cast<long double>(top)) return top;
  if (!ptx::is_signed(type)) return value > 0 ? static_cast<uint64_t>(value) : 0;
  return value <= -static_cast<long double>(top) - 1 ? ~top
                                                     : static_cast<uint64_t>(static_cast<int64_t>(value));
}

enum ConversionMode : std::uint8_t { kToWhole = 1, kRectifies = 2, kStaysFinite = 4 };

uint64_t convert_float(double value, Type from, Type to, const Step& step) {
  if ((step.mode & kToWhole) != 0) value = rounded_to_whole(value, step.rounding);
  if (!ptx::is_float(to)) {
    const bool gives_top_bit = from == Type::F64 || ptx::bytes_of(to) == 8;
    if (std::isnan(value))
      return gives_top_bit
                 ? extend(1ULL << (8 * ptx::bytes_of(to) - 1), ptx::bytes_of(to), ptx::is_signed(to))
                 : 0;
    return clamp_to_integer(value, to);
  }
  if ((step.mode & kRectifies) != 0 && value <= 0) value = 0;
  if (to == Type::TF32)  // It keeps 10 bits of a float's 23, and rounds ties away from zero.
    return std::isnan(value) ? 0x7fffe000 : (to_bits(static_cast<float>(value)) + 0x1000) & ~0x1fffU;
  const uint64_t bits = pack_float(value, to, step);
  return (step.mode & kStaysFinite) != 0 && std::isinf(unpack_float(bits, to, step)) ? bits - 1 : bits;
}

uint64_t convert_one(uint64_t bits, Type from, Type to, const Step& step) {
  if (ptx::is_float(from)) return convert_float(unpack_float(bits, from, step), from, to, step);
  if (to == Type::F32) return pack_float(narrowed<float>(integer_value(bits, from), step.rounding), to, step);
  if (ptx::is_float(to))
    return pack_float(narrowed<double>(integer_value(bits, from), step.rounding), to, step);
  if (step.saturates) return clamp_to_integer(integer_value(bits, from), to);
  return extend(extend(bits, ptx::bytes_of(from), ptx::is_signed(from)), ptx::bytes_of(to),
                ptx::is_signed(to));
}

void convert(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  LaneValues values, low_half;
  context.read(instruction.operands[1], values);
  if (is_pair(instruction.type)) context.read(instruction.operands[2], low_half);
  for (const unsigned lane : context.lanes) {
    values[lane] = convert_one(values[lane], instruction.source_type, instruction.type, step);
    if (is_pair(instruction.type))
      values[lane] =
          values[lane] << 16 | convert_one(low_half[lane], instruction.source_type, instruction.type, step);
  }
  context.write(instruction.operands[0], values);
}

int32_t truncate_float(float value) {
  return std::isnan(value)   ? 0
         : value >= 0x1p31F  ? INT32_MAX
         : value <= -0x1p31F ? INT32_MIN
                             : static_cast<int32_t>(value);
}

Handler quick_conversion(const Step& step) {
  const Type to = step.instruction->type, from = step.instruction->source_type;
  const std::span<const ptx::Operand> operands = step.instruction->operands;
  if (step.saturates || step.flushes || step.demoted || !fills_its_row(operands[0]) ||
      !fills_its_row(operands[1]))
    return nullptr;
  if (to == Type::S32 && from == Type::F32 && step.rounding == Rounding::Zero)
    return lane_by_lane<truncate_float>();
  if (step.rounding != Rounding::Nearest || step.mode != 0) return nullptr;
  if (to == Type::F32 && from == Type::S32) return vectorised<cast<float, int32_t>>();
  if (to == Type::F32 && from == Type::U32) return vectorised<cast<float, uint32_t>>();
  if (to == Type::F32 && from == Type::F64) return vectorised<cast<float, double>>();
  if (to == Type::F64 && from == Type::F32) return vectorised<cast<double, float>>();
  if (ptx::is_float(to) || ptx::is_float(from) || ptx::bytes_of(to) == ptx::bytes_of(from)) return nullptr;
  if (ptx::bytes_of(to) == 4) return vectorised<cast<uint32_t, uint64_t>>();
  return from == Type::S32 ? vectorised<cast<int64_t, int32_t>>() : vectorised<cast<uint64_t, uint32_t>>();
}

Handler bind_conversion(Step& step, const Preset& preset) {
  const ptx::Instruction& instruction = *step.instruction;
  const Type to = instruction.type, from = instruction.source_type;
  if (instruction.result_count != 1 || instruction.sources().size() != (is_pair(to) ? 2 : 1) ||
      from <= Type::B64 || is_pair(from))
    return nullptr;
  read_float_modifiers(step, preset);
  step.mode = (has_any(instruction, {"rni", "rzi", "rmi", "rpi"}) ? kToWhole : 0) |
              (instruction.has("relu") ? kRectifies : 0) | (instruction.has("satfinite") ? kStaysFinite : 0);
  if ((step.mode & kToWhole) != 0 || to == Type::F64 || from == Type::F64) step.cost = kSpecialCost;
  const Handler quick = quick_conversion(step);
  return quick != nullptr ? quick : convert;
}

constexpr Operation kConversionOperations[] = {
    {{"cvt", Kind::Compute, "xz?z", "u8 u16 u32 u64 s8 s16 s32 s64 f16 f16x2 bf16 bf16x2 tf32 f32 f64",
      "rn rna rz rm rp rni rzi rmi rpi ftz sat relu satfinite", "Converts a value to another type."},
     bind_conversion,
     kIntCost},
};

}  // namespace

std::span<const Operation> conversion_operations() { return kConversionOperations; }

}  // namespace warpwalk
