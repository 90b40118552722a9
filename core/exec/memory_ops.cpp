// Loads, stores, atomics and fences.
#include <algorithm>

#include "core/exec/floats.h"
#include "core/exec/memory_access.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

using ptx::Bank;
using ptx::Kind;
using ptx::Type;
using std::uint32_t;
using std::uint64_t;

enum NamedSpace : std::uint8_t { kSharedSpace, kLocalSpace, kParameterSpace, kConstantSpace, kOtherSpace };

// Each lane's address as a generic pointer.
void read_pointers(const Context& context, const Step& step, LaneValues& pointers) {
  const ptx::Instruction& instruction = *step.instruction;
  const ptx::Operand& base = instruction.operands[instruction.result_count];
  const uint64_t offset = instruction.offset;
  const uint64_t kept = step.mode == kSharedSpace ? 0xffffffff : ~0ULL;
  const uint64_t region = step.mode == kSharedSpace  ? ptx::region_base(ptx::Region::Shared)
                          : step.mode == kLocalSpace ? ptx::region_base(ptx::Region::Local)
                                                     : 0;
  const auto add_offset = [&](const auto* __restrict bases) {
    for (std::size_t first = 0; first < context.row_lanes; first += kChunk)
      for (std::size_t lane = 0; lane < kChunk; ++lane)
        pointers[first + lane] = ((bases[first + lane] + offset) & kept) | region;
  };
  if (base.bank == Bank::Wide) return add_offset(context.row<uint64_t>(row_of(base, context.row_lanes)));
  if (base.bank == Bank::Narrow) return add_offset(context.row<uint32_t>(row_of(base, context.row_lanes)));
  LaneValues bases;
  context.read(base, bases);
  add_offset(bases.data());
}

Request request_of(const Step& step, AccessKind kind) {
  return {kind, uint32_t{step.bytes} * step.count, step.mode != kParameterSpace, step.mode == kConstantSpace};
}

// The usual case: 32-bit values in 32-bit registers.
void load_words(Context& context, const Step& step) {
  LaneValues pointers;
  read_pointers(context, step, pointers);
  const LaneMask faulted =
      access_memory(context, step, pointers, request_of(step, AccessKind::Load), [&](const LaneGroup& group) {
        for (unsigned word = 0; word < step.count; ++word) {
          uint32_t* __restrict target = context.row<uint32_t>(step.rows[word]);
          const std::byte* data = group.data + std::size_t{word} * group.word_stride;
          group.lanes.for_each(
              [&](unsigned lane) { std::memcpy(target + lane, data + group.offset[lane], 4); });
        }
      });
  for (const unsigned lane : faulted)
    for (unsigned word = 0; word < step.count; ++word) context.row<uint32_t>(step.rows[word])[lane] = 0;
}

void store_words(Context& context, const Step& step) {
  LaneValues pointers;
  read_pointers(context, step, pointers);
  access_memory(context, step, pointers, request_of(step, AccessKind::Store), [&](const LaneGroup& group) {
    for (unsigned word = 0; word < step.count; ++word) {
      const uint32_t* source = context.row<uint32_t>(step.rows[1 + word]);
      std::byte* __restrict data = group.data + std::size_t{word} * group.word_stride;
      group.lanes.for_each([&](unsigned lane) { std::memcpy(data + group.offset[lane], source + lane, 4); });
    }
  });
}

void load_any(Context& context, const Step& step) {
  LaneValues pointers;
  read_pointers(context, step, pointers);
  std::array<LaneValues, 8> values;
  const bool is_signed = ptx::is_signed(step.instruction->type);
  const LaneMask faulted =
      access_memory(context, step, pointers, request_of(step, AccessKind::Load), [&](const LaneGroup& group) {
        for (unsigned at = 0; at < step.count; ++at)
          for (const unsigned lane : group.lanes)
            values[at][lane] = extend(group.get(lane, at * step.bytes, step.bytes), step.bytes, is_signed);
      });
  for (unsigned at = 0; at < step.count; ++at) {
    for (const unsigned lane : faulted) values[at][lane] = 0;
    context.write(step.instruction->operands[at], values[at]);
  }
}

void store_any(Context& context, const Step& step) {
  LaneValues pointers;
  read_pointers(context, step, pointers);
  std::array<LaneValues, 8> values;
  for (unsigned at = 0; at < step.count; ++at) context.read(step.instruction->operands[1 + at], values[at]);
  access_memory(context, step, pointers, request_of(step, AccessKind::Store), [&](const LaneGroup& group) {
    for (unsigned at = 0; at < step.count; ++at)
      for (const unsigned lane : group.lanes) group.put(lane, at * step.bytes, step.bytes, values[at][lane]);
  });
}

// Every lane gets the same value, and every thread starts with a few of these.
template <class T>
void load_parameter(Context& context, const Step& step) {
  const std::vector<std::byte>& parameters = context.plan.launch.parameters;
  const uint64_t offset = step.instruction->operands[1].value + step.instruction->offset -
                          ptx::region_base(ptx::Region::Parameters);
  if (offset >= parameters.size() || offset + sizeof(T) > parameters.size()) return load_any(context, step);
  T value;
  std::memcpy(&value, parameters.data() + offset, sizeof value);
  T* target = context.row<T>(step.rows[0]);
  context.lanes.for_each([&](unsigned lane) { target[lane] = value; });
}

bool is_word(const ptx::Operand& operand) {
  return operand.bank == Bank::Narrow || operand.bank == Bank::NarrowLiteral;
}

// Returns false if the values do not match the vector length, or would be more than 16 bytes.
bool read_shape(Step& step, std::size_t values) {
  step.mode = which_of(*step.instruction, {"shared", "local", "param", "const"});
  step.count = step.instruction->vector_length();
  step.bytes = ptx::bytes_of(step.instruction->type);
  return values == step.count && step.count * step.bytes <= 16;
}

Handler bind_load(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  if (!read_shape(step, instruction.result_count)) return nullptr;
  step.polls = which_of(instruction, {"volatile", "relaxed", "acquire", "cv"}) < 4;
  const bool are_words = step.bytes == 4 && std::ranges::all_of(instruction.results(), is_word);
  if (step.mode == kParameterSpace && step.count == 1 && instruction.operands[1].is_literal()) {
    if (are_words) return fastest<load_parameter<uint32_t>>();
    if (step.bytes == 8 && instruction.operands[0].bank == Bank::Wide)
      return fastest<load_parameter<uint64_t>>();
  }
  return are_words ? fastest<load_words>() : load_any;
}

Handler bind_store(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  if (!read_shape(step, instruction.operands.size() -
                            (instruction.opcode.find("cache_hint") == std::string::npos ? 1 : 2)))
    return nullptr;
  return step.bytes == 4 && std::ranges::all_of(instruction.sources().subspan(1, step.count), is_word)
             ? fastest<store_words>()
             : store_any;
}

// The reading half of cp.async. Its last operand is how many bytes to read, or a predicate that means none;
// the rest become zeros.
void load_for_copy(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  if (instruction.sources().size() == 1) return load_any(context, step);
  LaneValues pointers, sizes;
  read_pointers(context, step, pointers);
  context.read(instruction.sources()[1], sizes);
  const uint64_t whole = uint64_t{4} * step.count;
  const LaneMask all = context.lanes;
  std::array<LaneValues, 4> words{};
  LaneMask complete;
  for (const unsigned lane : all) {
    if (instruction.sources()[1].bank == Bank::Predicate) sizes[lane] = sizes[lane] != 0 ? 0 : whole;
    if (sizes[lane] >= whole) complete |= LaneMask::only(lane);
    for (unsigned at = 0; at < sizes[lane] && sizes[lane] < whole; ++at)
      words[at / 4][lane] |= read_for_lane(context, step, lane, pointers[lane] + at, 1) << (at % 4 * 8);
  }
  for (unsigned at = 0; at < step.count; ++at) context.write(instruction.operands[at], words[at]);
  context.lanes = complete;
  if (complete.any()) load_any(context, step);
  context.lanes = all;
}

Handler bind_copy(Step& step, const Preset& /*preset*/) {
  return read_shape(step, step.instruction->result_count) ? load_for_copy : nullptr;
}

void give_cache_policy(Context& context, const Step& step) {
  context.write(step.instruction->operands[0], LaneValues{});
}

// --- Atomics. Lanes take their turns from the lowest.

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
      (ptx::is_float(instruction.type) && how != 0))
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

// Every access takes effect as it issues, so there is nothing to wait for and nothing to fetch ahead.
void no_effect(Context& /*context*/, const Step& /*step*/) {}

constexpr std::string_view kStorable = "b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64";
constexpr std::string_view kLoadModifiers =
    "global shared shared::cta local const param param:: v2 v4 v8 weak volatile relaxed acquire cta cluster "
    "gpu sys nc ca cg cs lu cv L1:: L2::";
constexpr std::string_view kStoreModifiers =
    "global shared shared::cta local param param:: v2 v4 v8 weak volatile relaxed release cta cluster gpu "
    "sys wb cg cs wt L1:: L2::";
constexpr std::string_view kAtomicTypes = "b16 b32 b64 u32 u64 s32 s64 f16 f16x2 bf16 bf16x2 f32 f64";
constexpr std::string_view kAtomicModifiers =
    "global shared shared::cta relaxed acquire release acq_rel cta cluster gpu sys noftz add min max inc dec "
    "and or xor exch cas";
constexpr std::string_view kVectorTypes = "f16x2 bf16x2 f32",
                           kVectorModifiers =
                               "global relaxed acquire release acq_rel cta cluster gpu sys noftz add";
constexpr std::string_view kAddsVector = "Adds to neighbouring values in memory, each as one step.";
constexpr std::string_view kAwaitsCopies =
    "Waits for asynchronous copies. In the model they are already done.";

// clang-format off
constexpr Operation kMemoryOperations[] = {
    {{"ld", Kind::Load, "x@?m", kStorable, kLoadModifiers, "Loads a value for each lane from that lane's address."}, bind_load, kMemoryCost},
    {{"ldu", Kind::Load, "x@", kStorable, "global v2 v4", "Loads a value that is the same for the whole warp."}, bind_load, kMemoryCost},
    {{"st", Kind::Store, "@y?m", kStorable, kStoreModifiers, "Stores each lane's value at that lane's address."}, bind_store, kMemoryCost},
    {{"atom", Kind::Atomic, "d@a?a", kAtomicTypes, kAtomicModifiers, "Reads, changes and writes a value as one step, and returns the old value."}, bind_atomic, kMemoryCost},
    {{"red", Kind::Atomic, "@a", kAtomicTypes, kAtomicModifiers, "Changes a value in memory as one step, without waiting for it."}, bind_atomic, kMemoryCost},
    {{"atom.v2", Kind::Atomic, "x@y", kVectorTypes, kVectorModifiers, kAddsVector}, bind_vector_atomic, kMemoryCost},
    {{"atom.v4", Kind::Atomic, "x@y", kVectorTypes, kVectorModifiers, kAddsVector}, bind_vector_atomic, kMemoryCost},
    {{"red.v2", Kind::Atomic, "@y", kVectorTypes, kVectorModifiers, kAddsVector}, bind_vector_atomic, kMemoryCost},
    {{"red.v4", Kind::Atomic, "@y", kVectorTypes, kVectorModifiers, kAddsVector}, bind_vector_atomic, kMemoryCost},
    {{"cp.global", Kind::Load, "x@?e", "b32", "async v2 v4", "Reads for an asynchronous copy to shared memory. The model waits for it, and then stores."}, bind_copy, kMemoryCost},
    {{"cp.commit_group", Kind::Compute, "", "", "async", "Groups the asynchronous copies so far, to be waited for together."}, always<no_effect>, kControlCost},
    {{"cp.wait_group", Kind::Compute, "u", "", "async", kAwaitsCopies}, always<no_effect>, kControlCost},
    {{"cp.wait_all", Kind::Compute, "", "", "async", kAwaitsCopies}, always<no_effect>, kControlCost},
    {{"createpolicy", Kind::Compute, "d?f", "b64", "fractional L2::", "Makes a hint on what the L2 should keep. The model ignores it."}, always<give_cache_policy>, kIntCost},
    {{"membar", Kind::Fence, "", "", "cta gl sys", "Lets other threads see this thread's earlier writes before its later ones."}, always<no_effect>, kControlCost},
    {{"fence", Kind::Fence, "", "", "sc acq_rel acquire release cta cluster gpu sys", "Lets other threads see this thread's earlier writes before its later ones."}, always<no_effect>, kControlCost},
    {{"prefetch", Kind::Compute, "@", "", "global local L1 L2 L2::", "Hints that an address will be wanted. The model ignores it."}, always<no_effect>, kIntCost},
    {{"nanosleep", Kind::Compute, "u", "u32", "", "Asks to sleep briefly. The model does not sleep."}, always<no_effect>, kIntCost},
};
// clang-format on

}  // namespace

std::span<const Operation> memory_operations() { return kMemoryOperations; }

}  // namespace warpwalk
