// Loads, stores, asynchronous copies and fences. Every access takes effect as it issues; only the cycle
// model and the checks know that a copy is still under way.
#include <algorithm>

#include "core/base/text.h"
#include "core/exec/word_runs.h"

namespace warpwalk {
namespace {

using ptx::Async;
using ptx::Bank;
using ptx::Kind;
using std::uint32_t;
using std::uint64_t;

// The usual case: 32-bit values in 32-bit registers.
void load_words(Context& context, const Step& step) {
  if (WordRuns runs; find_word_runs(context, step, step.rows[1], AccessKind::Load, runs)) {
    WordRun* target = reinterpret_cast<WordRun*>(context.row<uint32_t>(step.rows[0]));
    for (const std::byte* data : runs.data) {
      uint32_t word = 0;
      std::memcpy(&word, data, sizeof word);
      *target++ = runs.are_single_words ? WordRun{} + word : *reinterpret_cast<const WordRun*>(data);
    }
    return;
  }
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
  if (WordRuns runs; find_word_runs(context, step, step.rows[0], AccessKind::Store, runs)) {
    const WordRun* source = reinterpret_cast<const WordRun*>(context.row<uint32_t>(step.rows[1]));
    for (std::byte* data : runs.data) *reinterpret_cast<WordRun*>(data) = *source++;
    return;
  }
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

Handler bind_load(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  if (!read_shape(step, instruction.result_count)) return nullptr;
  step.polls = has_any(instruction, {"volatile", "relaxed", "acquire", "cv"});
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
  const bool is_hinted = contains(instruction.opcode, "cache_hint");  // The hint is the last operand.
  if (!read_shape(step, instruction.operands.size() - (is_hinted ? 2 : 1))) return nullptr;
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

constexpr std::string_view kStorable = "b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64";
constexpr std::string_view kLoadModifiers =
    "global shared shared:: local const param param:: v2 v4 v8 weak volatile relaxed acquire cta cluster "
    "gpu sys nc ca cg cs lu cv L1:: L2::";
constexpr std::string_view kStoreModifiers =
    "global shared shared:: local param param:: v2 v4 v8 weak volatile relaxed release cta cluster gpu "
    "sys wb cg cs wt L1:: L2::";

constexpr Operation kMemoryOperations[] = {
    {{"ld", Kind::Load, "x@?m", kStorable, kLoadModifiers,
      "Loads a value for each lane from that lane's address."},
     bind_load,
     kMemoryCost},
    {{"ldu", Kind::Load, "x@", kStorable, "global v2 v4",
      "Loads a value that is the same for the whole warp."},
     bind_load,
     kMemoryCost},
    {{"st", Kind::Store, "@y?m", kStorable, kStoreModifiers,
      "Stores each lane's value at that lane's address."},
     bind_store,
     kMemoryCost},
    {{"cp.global", Kind::Load, "x@?e", "b32", "async ca cg v2 v4",
      "Starts an asynchronous copy to shared memory. The warp goes on without waiting.", Async::Read},
     bind_copy,
     kMemoryCost},
    {{"cp.shared", Kind::Store, "@y", "b32", "async v2 v4",
      "Says where an asynchronous copy goes. Its bytes may not be there until a wait.", Async::Write},
     bind_store,
     {ptx::Unit::LoadStore, 0}},
    {{"cp.commit_group", Kind::Compute, "", "", "async bulk",
      "Groups the asynchronous copies so far, to be waited for together.", Async::Commit},
     always<no_effect>,
     kControlCost},
    {{"cp.wait_group", Kind::Compute, "u", "", "async bulk read",
      "Waits for all groups of asynchronous copies but the latest few.", Async::Wait},
     always<no_effect>,
     kControlCost},
    {{"cp.wait_all", Kind::Compute, "", "", "async", "Waits for all the thread's asynchronous copies.",
      Async::WaitForAll},
     always<no_effect>,
     kControlCost},
    {{"createpolicy", Kind::Compute, "d?f", "b64",
      "fractional L2::", "Makes a hint on what the L2 should keep. The model ignores it."},
     always<give_cache_policy>,
     kIntCost},
    {{"membar", Kind::Fence, "", "", "cta gl sys",
      "Lets other threads see this thread's earlier writes before its later ones."},
     always<no_effect>,
     kControlCost},
    {{"fence", Kind::Fence, "", "", "sc acq_rel acquire release cta cluster gpu sys",
      "Lets other threads see this thread's earlier writes before its later ones."},
     always<no_effect>,
     kControlCost},
    {{"prefetch", Kind::Compute, "@", "", "global local const param tensormap L1 L2 L2::",
      "Hints that an address will be wanted. The model ignores it."},
     always<no_effect>,
     kIntCost},
    {{"nanosleep", Kind::Compute, "u", "u32", "", "Asks to sleep briefly. The model does not sleep."},
     always<no_effect>,
     kIntCost},
};

}  // namespace

std::span<const Operation> memory_operations() { return kMemoryOperations; }

}  // namespace warpwalk
