#include "core/exec/fragments.h"

#include <bit>

#include "core/exec/lanewise.h"

namespace warpwalk {

using ptx::Type;

// The layout of mma.m16n8k16 in the PTX manual, twice over.
MatrixCell cell_of(unsigned lane, unsigned element, MatrixRole role) {
  const unsigned group = lane % kFragmentLanes / 4, in_group = 2 * (lane % 4) + element % 2;
  const unsigned near = 8 * (element / 2 % 2), far = 8 * (element / 4);
  return role == MatrixRole::B ? MatrixCell{in_group + near, group + far}
                               : MatrixCell{group + near, in_group + far};
}

unsigned registers_for(Type type) { return kFragmentElements * ptx::bytes_of(type) / 4; }
unsigned factor_registers(Type type) { return type == Type::F16 ? kFragmentElements : registers_for(type); }

double element_value(std::uint64_t bits, Type type) {
  if (type == Type::F32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (type == Type::TF32) return element_value(bits & ~0x1fffU, Type::F32);
  if (ptx::is_float(type))
    return widen(static_cast<std::uint16_t>(bits), type == Type::F16 ? kHalf : kBrainFloat);
  return static_cast<double>(
      static_cast<std::int64_t>(extend(bits, ptx::bytes_of(type), ptx::is_signed(type))));
}

std::uint64_t element_bits(double value, Type type) {
  if (type == Type::F32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  return type == Type::F16 ? narrow(value, kHalf)
                           : static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

Type factor_type(const ptx::Instruction& instruction) {
  constexpr std::array kTypes = {Type::BF16, Type::S8, Type::U8, Type::F16};
  return kTypes[which_of(instruction, {"bf16", "s8", "u8"})];
}

std::array<LaneMatrix, 4> matrices_of(const ptx::Instruction& instruction,
                                      std::span<const std::array<std::uint64_t, kMaxLanes>> operands,
                                      unsigned lane) {
  const Type factor = factor_type(instruction);
  const unsigned results = instruction.result_count, each = factor_registers(factor);
  const std::array types{factor, factor, instruction.source_type, instruction.type};
  const std::array firsts{results, results + each, results + 2 * each, 0U};
  const unsigned first_lane = lane / kFragmentLanes * kFragmentLanes;
  std::array<LaneMatrix, 4> matrices;
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    const unsigned bytes = ptx::bytes_of(types[i]);
    for (unsigned holder = first_lane; holder < first_lane + kFragmentLanes; ++holder) {
      for (unsigned element = 0; element < kFragmentElements; ++element) {
        const auto [row, column] = cell_of(holder, element, static_cast<MatrixRole>(i));
        const std::uint64_t word = operands[firsts[i] + element * bytes / 4][holder];
        matrices[i].rows[row][column] = {element_value(word >> (element * bytes % 4 * 8), types[i]), holder};
      }
    }
  }
  return matrices;
}

}  // namespace warpwalk
