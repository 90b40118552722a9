// Comparisons and selections.
#include <algorithm>
#include <compare>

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

// A comparison is the set of outcomes for which it holds, which its binder keeps in Step::mode.
enum Outcome : std::uint8_t { kBelow = 1, kEqual = 2, kAbove = 4, kUnordered = 8 };
constexpr std::uint8_t kUpTo = kBelow | kEqual, kFrom = kAbove | kEqual, kApart = kBelow | kAbove,
                       kOrdered = kApart | kEqual;

constexpr std::pair<std::string_view, std::uint8_t> kOutcomes[] = {{"eq", kEqual},
                                                                   {"ne", kApart},
                                                                   {"lt", kBelow},
                                                                   {"le", kUpTo},
                                                                   {"gt", kAbove},
                                                                   {"ge", kFrom},
                                                                   {"lo", kBelow},
                                                                   {"ls", kUpTo},
                                                                   {"hi", kAbove},
                                                                   {"hs", kFrom},
                                                                   {"equ", kEqual | kUnordered},
                                                                   {"neu", kApart | kUnordered},
                                                                   {"ltu", kBelow | kUnordered},
                                                                   {"leu", kUpTo | kUnordered},
                                                                   {"gtu", kAbove | kUnordered},
                                                                   {"geu", kFrom | kUnordered},
                                                                   {"num", kOrdered},
                                                                   {"nan", kUnordered}};

template <unsigned outcomes, class T>
bool holds(T a, T b) {
  if constexpr (outcomes == (kApart | kUnordered))
    return a != b;
  else if constexpr ((outcomes & kUnordered) != 0)
    return !holds < kOrdered & ~outcomes > (a, b);
  else
    return ((outcomes & kBelow) != 0 && a < b) | ((outcomes & kEqual) != 0 && a == b) |
           ((outcomes & kAbove) != 0 && a > b);
}

// Null for the rare ones, each of which would cost two more copies of the loop.
template <class T>
Handler quick_comparison(unsigned outcomes) {
  if (!std::is_floating_point_v<T> && outcomes == kApart) outcomes |= kUnordered;
  const auto among = [&]<unsigned... known>(std::integer_sequence<unsigned, known...>) {
    Handler found = nullptr;
    ((found = outcomes == known ? vectorised<holds<known, T>>() : found), ...);
    return found;
  };
  if constexpr (std::is_floating_point_v<T>)
    return among(std::integer_sequence < unsigned, kBelow, kEqual, kUpTo, kAbove, kFrom, kBelow | kUnordered,
                 kUpTo | kUnordered, kAbove | kUnordered, kApart | kUnordered, kFrom | kUnordered > {});
  else
    return among(std::integer_sequence < unsigned, kBelow, kEqual, kUpTo, kAbove, kFrom,
                 kApart | kUnordered > {});
}

Outcome outcome_of(uint64_t a, uint64_t b, Type type, const Step& step) {
  const std::partial_ordering order = ptx::is_float(type)
                                          ? unpack_float(a, type, step) <=> unpack_float(b, type, step)
                                          : integer_value(a, type) <=> integer_value(b, type);
  return order < 0 ? kBelow : order == 0 ? kEqual : order > 0 ? kAbove : kUnordered;
}

// setp and set. `count` says how the answer combines with a third operand: and, or, xor or not at all.
void compare(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const std::span<const ptx::Operand> sources = instruction.sources();
  const Type type = sources[0].type;
  LaneValues a, b;
  context.read(sources[0], a);
  context.read(sources[1], b);
  const LaneMask third = sources.size() == 3 ? context.read_predicate(sources[2]) : LaneMask{};
  const bool to_predicate = instruction.is("setp");
  const uint64_t truth = to_predicate                      ? 1
                         : ptx::is_float(instruction.type) ? pack_float(1, instruction.type, step)
                         : is_pair(type)                   ? 0xffff
                                                           : ~0ULL;
  for (const unsigned lane : context.lanes) {
    const auto combined = [&](bool answer) {
      return std::array{answer && third.has(lane), answer || third.has(lane), answer != third.has(lane),
                        answer}[step.count];
    };
    const bool first = (outcome_of(a[lane], b[lane], type, step) & step.mode) != 0;
    const bool second =
        is_pair(type) ? (outcome_of(a[lane] >> 16, b[lane] >> 16, type, step) & step.mode) != 0 : !first;
    b[lane] = combined(second) ? truth : 0;
    a[lane] = (combined(first) ? truth : 0) | (is_pair(type) && !to_predicate ? b[lane] << 16 : 0);
  }
  context.write(instruction.operands[0], a);
  if (instruction.result_count == 2) context.write(instruction.operands[1], b);
}

Handler bind_comparison(Step& step, const Preset& preset) {
  const ptx::Instruction& instruction = *step.instruction;
  const auto* const named =
      std::ranges::find_if(kOutcomes, [&](const auto& each) { return instruction.has(each.first); });
  if (named == std::end(kOutcomes)) return nullptr;
  step.mode = named->second;
  step.count = which_of(instruction, {"and", "or", "xor"});
  read_float_modifiers(step, preset);
  const Type type = instruction.sources()[0].type;
  if (type == Type::Pred || has_any(instruction, {"and", "or", "xor"}) != (instruction.sources().size() == 3))
    return nullptr;
  if (type == Type::F64 && !step.demoted)
    step.cost.unit = ptx::Unit::Fp64;
  else if (ptx::bytes_of(type) == 8)
    step.cost = {ptx::Unit::Int, 2, 2};
  Handler quick = nullptr;
  if (instruction.is("setp") && instruction.operands.size() == 3 && !step.flushes) {
    if (type == Type::S32) quick = quick_comparison<int32_t>(step.mode);
    if (type == Type::U32 || type == Type::B32) quick = quick_comparison<uint32_t>(step.mode);
    if (type == Type::S64) quick = quick_comparison<int64_t>(step.mode);
    if (type == Type::U64 || type == Type::B64) quick = quick_comparison<uint64_t>(step.mode);
    if (type == Type::F32) quick = quick_comparison<float>(step.mode);
  }
  return quick != nullptr ? quick : compare;
}

template <class T>
T select(T if_true, T if_false, bool condition) {
  const T chosen = -T{condition};
  return (if_true & chosen) | (if_false & ~chosen);
}

template <class T, class Sign>
T select_by_sign(T if_not_negative, T otherwise, Sign sign) {
  return sign >= 0 ? if_not_negative : otherwise;
}

Handler bind_selection(Step& step, const Preset& /*preset*/) {
  if (ptx::bytes_of(step.instruction->type) != 8) return vectorised<select<uint32_t>>();
  step.cost.slots = 2;
  return vectorised<select<uint64_t>>();
}

Handler bind_selection_by_sign(Step& step, const Preset& /*preset*/) {
  const bool wide = ptx::bytes_of(step.instruction->type) == 8;
  if (step.instruction->source_type == Type::F32)
    return wide ? lane_by_lane<select_by_sign<uint64_t, float>>()
                : lane_by_lane<select_by_sign<uint32_t, float>>();
  if (step.instruction->source_type != Type::S32) return nullptr;
  return wide ? lane_by_lane<select_by_sign<uint64_t, int32_t>>()
              : lane_by_lane<select_by_sign<uint32_t, int32_t>>();
}

constexpr std::string_view kValues = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";
constexpr std::string_view kComparable = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f16 f16x2 bf16 bf16x2 f32 f64";
constexpr std::string_view kComparisons =
    "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan and or xor ftz";

constexpr Operation kComparisonOperations[] = {
    {{"setp", Kind::Compute, "p|aa?q", kComparable, kComparisons,
      "Compares two values, giving each lane a yes or a no."},
     bind_comparison,
     kIntCost},
    {{"set", Kind::Compute, "dss?q", "u16 u32 s16 s32 f16 f16x2 bf16 bf16x2 f32", kComparisons,
      "Compares two values, giving a number."},
     bind_comparison,
     kIntCost},
    {{"selp", Kind::Compute, "daaq", kValues, "", "Picks one of two values for each lane, without a branch."},
     bind_selection,
     kIntCost},
    {{"slct", Kind::Compute, "daas", kValues, "", "Picks one of two values by the sign of a third."},
     bind_selection_by_sign,
     kIntCost},
};

}  // namespace

std::span<const Operation> comparison_operations() { return kComparisonOperations; }

}  // namespace warpwalk
