// Copies, conversions, comparisons and selections.
#include <algorithm>
#include <cmath>
#include <compare>

#include "core/exec/floats.h"
#include "core/exec/lanewise.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

using ptx::Bank;
using ptx::Kind;
using ptx::Type;
using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

template <class To, class From>
To cast(From value) {
  return static_cast<To>(value);
}

bool fills_its_row(const ptx::Operand& operand) {
  const unsigned bytes = ptx::bytes_of(operand.type);
  return operand.bank < Bank::Special &&
         bytes == (static_cast<unsigned>(operand.bank) % ptx::kRegisterBanks == 0 ? 4 : 8);
}

// Copies, and also packs several registers into one or unpacks one into several.
void move_parts(Context& context, const Step& step) {
  const std::span<const ptx::Operand> results = step.instruction->results(),
                                      sources = step.instruction->sources();
  std::array<LaneValues, 8> values;
  for (std::size_t at = 0; at < sources.size(); ++at) context.read(sources[at], values[at]);
  if (results.size() != sources.size()) {
    const unsigned bytes = step.bytes;
    for (const unsigned lane : context.lanes) {
      uint64_t whole = sources.size() == 1 ? values[0][lane] : extend(values[0][lane], bytes, false);
      for (std::size_t at = 1; at < sources.size(); ++at)
        whole |= extend(values[at][lane], bytes, false) << 8 * bytes * at;
      values[0][lane] = whole;
      for (std::size_t at = 0; results.size() > 1 && at < results.size(); ++at)
        values[at][lane] = extend(whole >> 8 * bytes * at, bytes, false);
    }
  }
  for (std::size_t at = 0; at < results.size(); ++at) context.write(results[at], values[at]);
}

Handler bind_move(Step& step, const Preset& /*preset*/) {
  const std::span<const ptx::Operand> operands = step.instruction->operands;
  const std::size_t results = step.instruction->result_count, sources = operands.size() - results;
  if (operands.size() == 2 && fills_its_row(operands[0]) && fills_its_row(operands[1]))
    return operands[0].bank == Bank::Wide ? vectorised<cast<uint64_t, uint64_t>>()
                                          : vectorised<cast<uint32_t, uint32_t>>();
  if (results == sources) return move_parts;
  step.bytes = ptx::bytes_of(step.instruction->type) / std::max(results, sources);
  return std::min(results, sources) == 1 && step.bytes > 0 ? move_parts : nullptr;
}

// Only shared addresses differ between their own space and the generic one.
template <bool to_shared>
void convert_shared_address(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (unsigned lane = 0; lane < context.row_lanes; ++lane)
    values[lane] =
        static_cast<uint32_t>(values[lane]) | (to_shared ? 0 : ptx::region_base(ptx::Region::Shared));
  context.write(step.instruction->operands[0], values);
}

Handler bind_address_conversion(Step& step, const Preset& preset) {
  if (step.instruction->operands.size() != 2) return nullptr;
  if (!step.instruction->has("shared")) return bind_move(step, preset);
  return step.instruction->has("to") ? convert_shared_address<true> : convert_shared_address<false>;
}

void is_in_space(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (const unsigned lane : context.lanes) {
    const Allocation* origin = context.device.memory.origin_of(values[lane]);
    const ptx::Region region = ptx::region_of(values[lane]);
    const bool is_constant = origin != nullptr && origin->space == Space::Constant;
    values[lane] =
        std::array{region == ptx::Region::Device && !is_constant, region == ptx::Region::Shared,
                   region == ptx::Region::Local, is_constant, region == ptx::Region::Parameters}[step.mode];
  }
  context.write(step.instruction->operands[0], values);
}

Handler bind_space_test(Step& step, const Preset& /*preset*/) {
  step.mode = which_of(*step.instruction, {"global", "shared", "local", "const", "param"});
  return step.mode < 5 ? is_in_space : nullptr;
}

void tag_local_array(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (const unsigned lane : context.lanes)
    values[lane] = ptx::local_array_pointer(step.instruction->call,
                                            ptx::stack_offset_of(values[lane]) % ptx::kMaxStackBytes);
  context.write(step.instruction->operands[0], values);
}

// --- Conversions. A long double holds every 64-bit integer exactly, so nothing is rounded twice.

long double integer_value(uint64_t bits, Type type) {
  bits = extend(bits, ptx::bytes_of(type), ptx::is_signed(type));
  return ptx::is_signed(type) ? static_cast<long double>(static_cast<int64_t>(bits))
                              : static_cast<long double>(bits);
}

uint64_t clamp_to_integer(long double value, Type type) {
  const uint64_t top = ~0ULL >> (64 - 8 * ptx::bytes_of(type) + ptx::is_signed(type));
  if (value >= static_cast<long double>(top)) return top;
  if (!ptx::is_signed(type)) return value > 0 ? static_cast<uint64_t>(value) : 0;
  return value <= -static_cast<long double>(top) - 1 ? ~top
                                                     : static_cast<uint64_t>(static_cast<int64_t>(value));
}

enum ConversionMode : std::uint8_t { kToWhole = 1, kRectifies = 2, kStaysFinite = 4 };

uint64_t convert_float(double value, Type from, Type to, const Step& step) {
  if ((step.mode & kToWhole) != 0) value = pinned(std::nearbyint(pinned(value)));
  if (!ptx::is_float(to)) {
    const bool gives_top_bit = from == Type::F64 || ptx::bytes_of(to) == 8;
    if (std::isnan(value))
      return gives_top_bit
                 ? extend(1ULL << (8 * ptx::bytes_of(to) - 1), ptx::bytes_of(to), ptx::is_signed(to))
                 : 0;
    return clamp_to_integer(value, to);
  }
  if ((step.mode & kRectifies) != 0 && value <= 0) value = 0;
  if (to == Type::TF32)
    return std::isnan(value) ? 0x7fffe000 : (to_bits(static_cast<float>(value)) + 0x1000) & ~0x1fffU;
  const uint64_t bits = pack_float(value, to, step);
  return (step.mode & kStaysFinite) != 0 && std::isinf(unpack_float(bits, to, step)) ? bits - 1 : bits;
}

uint64_t convert_one(uint64_t bits, Type from, Type to, const Step& step) {
  if (ptx::is_float(from)) return convert_float(unpack_float(bits, from, step), from, to, step);
  if (to == Type::F32)
    return pack_float(pinned(static_cast<float>(pinned(integer_value(bits, from)))), to, step);
  if (ptx::is_float(to))
    return pack_float(pinned(static_cast<double>(pinned(integer_value(bits, from)))), to, step);
  if (step.saturates) return clamp_to_integer(integer_value(bits, from), to);
  return extend(extend(bits, ptx::bytes_of(from), ptx::is_signed(from)), ptx::bytes_of(to),
                ptx::is_signed(to));
}

void convert(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  LaneValues values, low_half;
  context.read(instruction.operands[1], values);
  if (is_pair(instruction.type)) context.read(instruction.operands[2], low_half);
  const RoundingScope rounding(step.rounding);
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
  step.mode = (which_of(instruction, {"rni", "rzi", "rmi", "rpi"}) < 4 ? kToWhole : 0) |
              (instruction.has("relu") ? kRectifies : 0) | (instruction.has("satfinite") ? kStaysFinite : 0);
  if ((step.mode & kToWhole) != 0 || to == Type::F64 || from == Type::F64) step.cost = kSpecialCost;
  const Handler quick = quick_conversion(step);
  return quick != nullptr ? quick : convert;
}

// --- Comparisons. Each is the set of outcomes for which it holds.

enum Outcome : std::uint8_t { kBelow = 1, kEqual = 2, kAbove = 4, kUnordered = 8 };

template <unsigned outcomes, class T>
bool holds(T a, T b) {
  if constexpr (outcomes == (kBelow | kAbove | kUnordered))
    return a != b;
  else if constexpr ((outcomes & kUnordered) != 0)
    return !holds<15 - outcomes>(a, b);
  else
    return ((outcomes & kBelow) != 0 && a < b) | ((outcomes & kEqual) != 0 && a == b) |
           ((outcomes & kAbove) != 0 && a > b);
}

template <class T>
Handler quick_comparison(unsigned outcomes) {
  if (!std::is_floating_point_v<T> && outcomes == (kBelow | kAbove)) outcomes |= kUnordered;
  const auto among = [&]<unsigned... known>(std::integer_sequence<unsigned, known...>) {
    Handler found = nullptr;
    ((found = outcomes == known ? vectorised<holds<known, T>>() : found), ...);
    return found;
  };
  if constexpr (std::is_floating_point_v<T>)
    return among(std::integer_sequence<unsigned, 1, 2, 3, 4, 6, 9, 11, 12, 13, 14>{});
  else
    return among(std::integer_sequence<unsigned, 1, 2, 3, 4, 6, 13>{});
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
  context.read(sources[0], a), context.read(sources[1], b);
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
  constexpr std::array<std::uint8_t, 19> kOutcomes = {2,  5,  1, 3,  4,  6,  1, 3, 4, 6,
                                                      10, 13, 9, 11, 12, 14, 7, 8, 0};
  step.mode = kOutcomes[which_of(instruction, {"eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs",
                                               "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan"})];
  step.count = which_of(instruction, {"and", "or", "xor"});
  read_float_modifiers(step, preset);
  const Type type = instruction.sources()[0].type;
  if (step.mode == 0 || type == Type::Pred || (step.count < 3) != (instruction.sources().size() == 3))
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
constexpr std::string_view kSpaces = "to global shared shared::cta local const param";

// clang-format off
constexpr Operation kMoveOperations[] = {
    {{"mov", Kind::Compute, "xy", "pred b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64", "v2 v4", "Copies a value, an index or an address into a register."}, bind_move, kIntCost},
    {{"cvta", Kind::Compute, "xy", "u32 u64", kSpaces, "Converts between a pointer into one memory space and a pointer into any."}, bind_address_conversion, kIntCost},
    {{"isspacep", Kind::Compute, "pm", "", kSpaces, "Asks which memory space a pointer points into."}, bind_space_test, kIntCost},
    {{"ww.array", Kind::Compute, "dmmm", "u64", "", "Marks where a local array starts, so that its bounds can be checked. Not real PTX."}, always<tag_local_array>, kIntCost},
    {{"cvt", Kind::Compute, "xz?z", "u8 u16 u32 u64 s8 s16 s32 s64 f16 f16x2 bf16 bf16x2 tf32 f32 f64", "rn rna rz rm rp rni rzi rmi rpi ftz sat relu satfinite", "Converts a value to another type."}, bind_conversion, kIntCost},
    {{"setp", Kind::Compute, "p|aa?q", kComparable, kComparisons, "Compares two values, giving each lane a yes or a no."}, bind_comparison, kIntCost},
    {{"set", Kind::Compute, "dss?q", "u16 u32 s16 s32 f16 f16x2 bf16 bf16x2 f32", kComparisons, "Compares two values, giving a number."}, bind_comparison, kIntCost},
    {{"selp", Kind::Compute, "daaq", kValues, "", "Picks one of two values for each lane, without a branch."}, bind_selection, kIntCost},
    {{"slct", Kind::Compute, "daas", kValues, "", "Picks one of two values by the sign of a third."}, bind_selection_by_sign, kIntCost},
};
// clang-format on

}  // namespace

std::span<const Operation> move_operations() { return kMoveOperations; }

}  // namespace warpwalk
