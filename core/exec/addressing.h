// What loads, stores and atomics have in common: a space, a shape, and an operand `[base+offset]`.
#pragma once

#include "core/exec/memory_access.h"
#include "core/ptx/address_map.h"

namespace warpwalk {

// The space that an opcode names, which its binder keeps in Step::mode.
enum NamedSpace : std::uint8_t { kSharedSpace, kLocalSpace, kParameterSpace, kConstantSpace, kOtherSpace };

inline NamedSpace named_space(const ptx::Instruction& instruction) {
  return static_cast<NamedSpace>(which_of(instruction, {"shared", "local", "param", "const"}));
}

// From the value of an address's register to a generic pointer.
struct GenericPointer {
  explicit GenericPointer(const Step& step)
      : offset(step.instruction->offset),
        kept(step.mode == kSharedSpace ? 0xffffffff : ~0ULL),
        region(step.mode == kSharedSpace  ? ptx::region_base(ptx::Region::Shared)
               : step.mode == kLocalSpace ? ptx::region_base(ptx::Region::Local)
                                          : 0) {}
  Address operator()(std::uint64_t base) const { return ((base + offset) & kept) | region; }

  std::uint64_t offset, kept, region;
};

// Each lane's address as a generic pointer.
inline void read_pointers(const Context& context, const Step& step, LaneValues& pointers) {
  const ptx::Instruction& instruction = *step.instruction;
  const ptx::Operand& base = instruction.operands[instruction.result_count];
  const GenericPointer generic(step);
  const auto add_offset = [&](const auto* __restrict bases) {
    for (std::size_t first = 0; first < context.row_lanes; first += kChunk)
      for (std::size_t lane = 0; lane < kChunk; ++lane) pointers[first + lane] = generic(bases[first + lane]);
  };
  if (base.bank == ptx::Bank::Wide)
    return add_offset(context.row<std::uint64_t>(row_of(base, context.row_lanes)));
  if (base.bank == ptx::Bank::Narrow)
    return add_offset(context.row<std::uint32_t>(row_of(base, context.row_lanes)));
  LaneValues bases;
  context.read(base, bases);
  add_offset(bases.data());
}

inline Request request_of(const Step& step, AccessKind kind) {
  return {kind, std::uint32_t{step.bytes} * step.count, step.mode != kParameterSpace,
          step.mode == kConstantSpace};
}

// Fills in the step's mode, count and bytes. Returns false if the values do not match the vector length, or
// would be more than 16 bytes.
inline bool read_shape(Step& step, std::size_t values) {
  step.mode = named_space(*step.instruction);
  step.count = step.instruction->vector_length();
  step.bytes = ptx::bytes_of(step.instruction->type);
  return values == step.count && step.count * step.bytes <= 16;
}

}  // namespace warpwalk
