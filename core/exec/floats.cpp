#include "core/exec/floats.h"

#include <algorithm>
#include <cmath>

#include "core/exec/lanewise.h"

namespace warpwalk {
namespace {

using ptx::Type;

SmallFloat small_format(Type type) { return type == Type::F16 || type == Type::F16x2 ? kHalf : kBrainFloat; }

double flush(double value, Type type, const Step& step) {
  const bool is_half = type == Type::F16 || type == Type::F16x2;
  if (!step.flushes || type == Type::F64 || (is_half && step.instruction->is("cvt"))) return value;
  return std::fabs(value) < (is_half ? 0x1p-14 : 0x1p-126) ? std::copysign(0.0, value) : value;
}

}  // namespace

void read_float_modifiers(Step& step, const Preset& preset) {
  const ptx::Instruction& instruction = *step.instruction;
  step.rounding =
      static_cast<Rounding>(which_of(instruction, {"rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi"}) % 4);
  const bool is_double = instruction.type == Type::F64 || instruction.source_type == Type::F64;
  const bool is_single = instruction.type == Type::F32 || instruction.source_type == Type::F32;
  step.demoted = is_double && !preset.has(Feature::Doubles);
  step.flushes = instruction.has("ftz") || (preset.floats.flushes_denormals && (is_single || step.demoted));
  step.saturates = instruction.has("sat");
}

double unpack_float(std::uint64_t bits, Type type, const Step& step) {
  if (type == Type::F64 && step.demoted)
    return flush(narrowed<float>(from_bits<double>(bits), step.rounding), Type::F32, step);
  if (type == Type::F64) return from_bits<double>(bits);
  const bool is_single = type == Type::F32 || type == Type::TF32;
  return flush(is_single ? from_bits<float>(bits) : widen(bits, small_format(type)), type, step);
}

std::uint64_t pack_float(double value, Type type, const Step& step) {
  if (step.saturates) value = value > 0 ? std::min(value, 1.0) : 0.0;
  if (type == Type::F64 && !step.demoted) return to_bits(value);
  if (type == Type::F64) return to_bits(flush(narrowed<float>(value, step.rounding), Type::F32, step));
  if (type == Type::F32)
    return to_bits(static_cast<float>(flush(narrowed<float>(value, step.rounding), type, step)));
  const std::uint16_t bits = narrow(value, small_format(type), step.rounding);
  return step.flushes && flush(widen(bits, small_format(type)), type, step) == 0 ? bits & 0x8000 : bits;
}

long double integer_value(std::uint64_t bits, Type type) {
  bits = extend(bits, ptx::bytes_of(type), ptx::is_signed(type));
  return ptx::is_signed(type) ? static_cast<long double>(static_cast<std::int64_t>(bits))
                              : static_cast<long double>(bits);
}

}  // namespace warpwalk
