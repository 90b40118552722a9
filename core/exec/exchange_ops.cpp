// What lanes of one warp do together. The executor has already gathered each lane's first operand and its
// mask.
#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "core/exec/lanewise.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Type;
using std::uint32_t;
using std::uint64_t;

LaneMask partners_of(const Context& context, unsigned lane) {
  return context.exchange.mask[lane] & context.exchange.present;
}

enum ShuffleMode : std::uint8_t { kUp, kDown, kButterfly, kIndex };

// The lane that `own` reads; empty if that lies outside its segment of the warp. `shape` packs the segment's
// mask and a clamp, for a 32-lane warp; on a wider one the whole warp still means the whole warp.
std::optional<unsigned> shuffle_source(std::uint8_t mode, int own, int distance, uint32_t shape,
                                       unsigned width) {
  const int top = static_cast<int>(width) - 1;
  const int segment_bits = static_cast<int>(shape >> 8 & 63), clamp = static_cast<int>(shape & 31);
  const int segment = (segment_bits != 0 ? segment_bits | 32 : 0) & top;
  const int limit = (own & segment) | ((clamp == 31 ? top : clamp) & ~segment);
  const int wanted = std::array{own - distance, own + distance, own ^ distance,
                                (own & segment) | (distance & top & ~segment)}[mode];
  if (mode == kUp ? wanted < limit : wanted > limit) return std::nullopt;
  return wanted;
}

// A shuffle's `width` reaches PTX as the warp's width less it. PTX itself takes any bits there.
void report_bad_width(const Context& context, const Step& step, unsigned lane, uint32_t shape) {
  const int segment = static_cast<int>(shape) >> 8, width = static_cast<int>(context.width) - segment;
  const bool is_assembly =
      (shape & 0xff) != 0 && (shape & 0xff) != 31;  // Such as CUB's, with a lane of its own.
  if (segment == 0 || is_assembly || context.plan.launch.language == Language::Ptx) return;
  if (width < 1 || width > static_cast<int>(context.row_lanes) ||
      !std::has_single_bit(static_cast<unsigned>(width)))
    context.report(step, lane, {.kind = Fault::Kind::BadWidth, .value = static_cast<uint64_t>(width)});
}

void shuffle(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const uint32_t* distances = context.row<uint32_t>(step.rows[instruction.result_count + 1]);
  const uint32_t* shapes = context.row<uint32_t>(step.rows[instruction.result_count + 2]);
  LaneValues values;
  LaneMask in_range;
  for (const unsigned lane : context.lanes) {
    report_bad_width(context, step, lane, shapes[lane]);
    const int distance = static_cast<int>(distances[lane] & (context.row_lanes - 1));
    const std::optional<unsigned> wanted =
        shuffle_source(step.mode, static_cast<int>(lane), distance, shapes[lane], context.width);
    const unsigned source = wanted.value_or(lane);
    const bool takes_part = source == lane || partners_of(context, lane).has(source);
    if (!takes_part) context.report(step, lane, {.kind = Fault::Kind::AbsentSource, .value = source});
    values[lane] = takes_part ? context.exchange.value[source] : 0;
    in_range.bits |= uint64_t{wanted.has_value()} << lane;
    context.source_lanes[lane] = source;
  }
  context.write(instruction.operands[0], values);
  if (instruction.result_count == 2) context.write_predicate(instruction.operands[1], in_range);
}

enum VoteMode : std::uint8_t { kAll, kAny, kUniform, kBallot };

void vote(Context& context, const Step& step) {
  LaneMask ayes;
  for (const unsigned lane : context.exchange.present) ayes.bits |= context.exchange.value[lane] << lane;
  LaneValues values;
  for (const unsigned lane : context.lanes) {
    const LaneMask voters = partners_of(context, lane), agreed = ayes & voters;
    values[lane] = std::array<uint64_t, 4>{agreed == voters, agreed.any(), agreed == voters || agreed.none(),
                                           agreed.bits}[step.mode];
  }
  context.write(step.instruction->operands[0], values);
}

void match(Context& context, const Step& step) {
  const bool wants_all = step.instruction->has("all");
  LaneValues values;
  LaneMask unanimous;
  for (const unsigned lane : context.lanes) {
    LaneMask same;
    for (const unsigned other : partners_of(context, lane))
      same.bits |= uint64_t{context.exchange.value[other] == context.exchange.value[lane]} << other;
    if (same == partners_of(context, lane)) unanimous |= LaneMask::only(lane);
    values[lane] = !wants_all || unanimous.has(lane) ? same.bits : 0;
  }
  context.write(step.instruction->operands[0], values);
  if (step.instruction->result_count == 2) context.write_predicate(step.instruction->operands[1], unanimous);
}

enum ReductionMode : std::uint8_t { kSum, kLeast, kGreatest, kBitsAnd, kBitsOr, kBitsXor };

uint32_t reduce_pair(uint32_t a, uint32_t b, const Step& step) {
  if (step.instruction->type == Type::F32) {
    const float x = from_bits<float>(a), y = from_bits<float>(b);
    return to_bits(std::array{x + y, std::fmin(x, y), std::fmax(x, y)}[step.mode]);
  }
  const bool is_below =
      step.instruction->type == Type::S32 ? from_bits<std::int32_t>(a) < from_bits<std::int32_t>(b) : a < b;
  return std::array{a + b, is_below ? a : b, is_below ? b : a, a & b, a | b, a ^ b}[step.mode];
}

void reduce(Context& context, const Step& step) {
  LaneValues values;
  LaneMask reduced;
  uint32_t total = 0;
  for (const unsigned lane : context.lanes) {
    if (const LaneMask group = partners_of(context, lane) | LaneMask::only(lane); group != reduced) {
      reduced = group;
      total = context.exchange.value[group.lowest()];
      for (const unsigned other : group - LaneMask::only(group.lowest()))
        total = reduce_pair(total, context.exchange.value[other], step);
    }
    values[lane] = total;
  }
  context.write(step.instruction->operands[0], values);
}

void read_active_mask(Context& context, const Step& step) {
  LaneValues values;
  values.fill(context.lanes.bits);
  context.write(step.instruction->operands[0], values);
}

Handler bind_shuffle(Step& step, const Preset& /*preset*/) {
  step.mode = which_of(*step.instruction, {"up", "down", "bfly", "idx"});
  return step.mode <= kIndex ? shuffle : nullptr;
}

Handler bind_vote(Step& step, const Preset& /*preset*/) {
  step.mode = which_of(*step.instruction, {"all", "any", "uni", "ballot"});
  return step.mode <= kBallot && (step.mode == kBallot) != (step.instruction->type == Type::Pred) ? vote
                                                                                                  : nullptr;
}

Handler bind_reduction(Step& step, const Preset& /*preset*/) {
  step.mode = which_of(*step.instruction, {"add", "min", "max", "and", "or", "xor"});
  return step.mode <= (step.instruction->type == Type::F32 ? kGreatest : kBitsXor) ? reduce : nullptr;
}

constexpr Operation kExchangeOperations[] = {
    {{"shfl.sync", Kind::Exchange, "d|auum", "b32", "up down bfly idx",
      "Each lane takes a value straight from another lane's register."},
     bind_shuffle,
     kMemoryCost},
    {{"shfl", Kind::Exchange, "d|auu", "b32", "up down bfly idx",
      "Each lane takes a value straight from another lane's register."},
     bind_shuffle,
     kMemoryCost},
    {{"vote.sync", Kind::Exchange, "dqm", "pred b32 b64", "all any uni ballot",
      "Gathers a yes or a no from every lane."},
     bind_vote,
     kIntCost},
    {{"vote", Kind::Exchange, "dq", "pred b32 b64", "all any uni ballot",
      "Gathers a yes or a no from every lane."},
     bind_vote,
     kIntCost},
    {{"match.sync", Kind::Exchange, "x|am", "b32 b64", "any all",
      "Finds the lanes that hold the same value."},
     always<match>,
     kMemoryCost},
    {{"redux.sync", Kind::Exchange, "dam", "b32 u32 s32 f32", "add min max and or xor",
      "Combines one value from every lane."},
     bind_reduction,
     kMemoryCost},
    {{"bar.warp", Kind::Exchange, "m?m", "", "sync", "Waits for the named lanes of this warp."},
     always<no_effect>,
     kControlCost},
    {{"activemask", Kind::Compute, "d", "b32 b64", "", "Gives the lanes that are running this instruction."},
     always<read_active_mask>,
     kIntCost},
};

}  // namespace

std::span<const Operation> exchange_operations() { return kExchangeOperations; }

}  // namespace warpwalk
