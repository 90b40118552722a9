// Atomic operations. Lanes take their turns from the lowest.
#include <cmath>

#include "core/exec/addressing.h"
#include "core/exec/floats.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Type;
using std::uint64_t;

enum class Combine : std::uint8_t {
  Add,
  Min,
  Max,
  Increment,
  Decrement,
  And,
  Or,
  Xor,
  Exchange,
  CompareAndSwap
};

uint64_t add_floats(uint64_t a, uint64_t b, Type type, const Step& step) {
  if (is_pair(type)) {
    const Type half = type == Type::F16x2 ? Type::F16 : Type::BF16;
    return add_floats(a >> 16, b >> 16, half, step) << 16 | add_floats(a, b, half, step);
  }
  const double held = unpack_float(a, type, step), added = unpack_float(b, type, step);
  // Of two NaNs the host keeps whichever its compiler puts first. An H100 keeps the one that is added.
  return pack_float((std::isnan(added) ? 0 : held) + added, type, step);
}

template <Combine how>
uint64_t combine(uint64_t old, uint64_t operand, uint64_t replacement, const Step& step) {
  const Type type = step.instruction->type;
  const auto is_below = [&](uint64_t a, uint64_t b) {
    return ptx::is_signed(type)
               ? std::int64_t(extend(a, step.bytes, true)) < std::int64_t(extend(b, step.bytes, true))
               : a < b;
  };
  switch (how) {
    case Combine::Add:
      return ptx::is_float(type) ? add_floats(old, operand, type, step) : old + operand;
    case Combine::Min:
      return is_below(operand, old) ? operand : old;
    case Combine::Max:
      return is_below(old, operand) ? operand : old;
    case Combine::Increment:
      return old >= operand ? 0 : old + 1;
    case Combine::Decrement:
      return old == 0 || old > operand ? operand : old - 1;
    case Combine::And:
      return old & operand;
    case Combine::Or:
      return old | operand;
    case Combine::Xor:
      return old ^ operand;
    case Combine::Exchange:
      return operand;
    case Combine::CompareAndSwap:
      return old == operand ? replacement : old;
  }
  return old;
}

template <Combine how>
void atomic(Context& context, const Step& step) {
  const std::span<const ptx::Operand> sources = step.instruction->sources();
  LaneValues pointers, values, replacements;
  read_pointers(context, step, pointers);
  context.read(sources[1], values);
  if (how == Combine::CompareAndSwap) context.read(sources[2], replacements);
  const LaneMask faulted = access_memory(
      context, step, pointers, request_of(step, AccessKind::Atomic), [&](const LaneGroup& group) {
        for (const unsigned lane : group.lanes) {
          const uint64_t old = group.get(lane, 0, step.bytes);
          const uint64_t updated =
              combine<how>(old, extend(values[lane], step.bytes, false),
                           how == Combine::CompareAndSwap ? replacements[lane] : 0, step);
          group.put(lane, 0, step.bytes, updated);
          context.device.changes += extend(updated, step.bytes, false) != old;
          values[lane] = old;
        }
      });
  for (const unsigned lane : faulted) values[lane] = 0;
  if (step.instruction->result_count > 0) context.write(step.instruction->operands[0], values);
}

Handler bind_atomic(Step& step, const Preset& /*preset*/) {
  constexpr std::array<Handler, 11> kHandlers = {atomic<Combine::Add>,
                                                 atomic<Combine::Min>,
                                                 atomic<Combine::Max>,
                                                 atomic<Combine::Increment>,
                                                 atomic<Combine::Decrement>,
                                                 atomic<Combine::And>,
                                                 atomic<Combine::Or>,
                                                 atomic<Combine::Xor>,
                                                 atomic<Combine::Exchange>,
                                                 atomic<Combine::CompareAndSwap>,
                                                 nullptr};
  const ptx::Instruction& instruction = *step.instruction;
  const unsigned how =
      which_of(instruction, {"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"});
  if (!read_shape(step, 1) || instruction.has("cas") != (instruction.sources().size() == 3) ||
      (ptx::is_float(instruction.type) && !instruction.has("add")))
    return nullptr;
  step.polls = !instruction.result_unused;
  step.flushes = instruction.type == Type::F32 && step.mode != kSharedSpace;  // As the L2's adder does.
  return kHandlers[how];
}

void add_vectors(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  LaneValues pointers;
  read_pointers(context, step, pointers);
  std::array<LaneValues, 4> values, old{};
  for (unsigned at = 0; at < step.count; ++at) context.read(instruction.sources()[1 + at], values[at]);
  access_memory(context, step, pointers, request_of(step, AccessKind::Atomic), [&](const LaneGroup& group) {
    ++context.device.changes;
    for (const unsigned lane : group.lanes)
      for (unsigned at = 0; at < step.count; ++at) {
        old[at][lane] = group.get(lane, at * step.bytes, step.bytes);
        group.put(lane, at * step.bytes, step.bytes,
                  add_floats(old[at][lane], values[at][lane], instruction.type, step));
      }
  });
  for (unsigned at = 0; at < instruction.result_count; ++at) context.write(instruction.operands[at], old[at]);
}

Handler bind_vector_atomic(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  step.flushes = instruction.type == Type::F32;
  const bool fits = read_shape(step, instruction.sources().size() - 1) && instruction.has("add") &&
                    (instruction.result_count == 0 || instruction.result_count == step.count);
  return fits ? add_vectors : nullptr;
}

constexpr std::string_view kAtomicTypes = "b16 b32 b64 u32 u64 s32 s64 f16 f16x2 bf16 bf16x2 f32 f64";
constexpr std::string_view kAtomicModifiers =
    "global shared shared:: relaxed acquire release acq_rel cta cluster gpu sys noftz add min max inc dec "
    "and or xor exch cas";
constexpr std::string_view kVectorTypes = "f16x2 bf16x2 f32",
                           kVectorModifiers =
                               "global relaxed acquire release acq_rel cta cluster gpu sys noftz add";
constexpr std::string_view kAddsVector = "Adds to neighbouring values in memory, each as one step.";

constexpr Operation kAtomicOperations[] = {
    {{"atom", Kind::Atomic, "d@a?a", kAtomicTypes, kAtomicModifiers,
      "Reads, changes and writes a value as one step, and returns the old value."},
     bind_atomic,
     kMemoryCost},
    {{"red", Kind::Atomic, "@a", kAtomicTypes, kAtomicModifiers,
      "Changes a value in memory as one step, without waiting for it."},
     bind_atomic,
     kMemoryCost},
    {{"atom.v2", Kind::Atomic, "x@y", kVectorTypes, kVectorModifiers, kAddsVector},
     bind_vector_atomic,
     kMemoryCost},
    {{"atom.v4", Kind::Atomic, "x@y", kVectorTypes, kVectorModifiers, kAddsVector},
     bind_vector_atomic,
     kMemoryCost},
    {{"red.v2", Kind::Atomic, "@y", kVectorTypes, kVectorModifiers, kAddsVector},
     bind_vector_atomic,
     kMemoryCost},
    {{"red.v4", Kind::Atomic, "@y", kVectorTypes, kVectorModifiers, kAddsVector},
     bind_vector_atomic,
     kMemoryCost},
};

}  // namespace

std::span<const Operation> atomic_operations() { return kAtomicOperations; }

}  // namespace warpwalk
