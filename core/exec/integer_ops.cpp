// Integer arithmetic, logic and bit fields. Sums and products wrap, so they are done in unsigned types.
#include <algorithm>
#include <limits>
#include <optional>

#include "core/exec/lanewise.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Type;
using ptx::Unit;
using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

template <class T>
constexpr uint32_t kBits = 8 * sizeof(T);
template <class T>
using Twice = std::conditional_t<sizeof(T) == 8, std::conditional_t<std::is_signed_v<T>, Int128, Uint128>,
                                 std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>;
template <class T>
using WideResult = std::conditional_t<sizeof(T) == 2, uint32_t, uint64_t>;
template <class T>
uint64_t unsigned_bits(T value) {
  return static_cast<std::make_unsigned_t<T>>(value);
}

// clang-format off
struct Add { template <class T> static T of(T a, T b) { return a + b; } };
struct Subtract { template <class T> static T of(T a, T b) { return a - b; } };
struct Multiply { template <class T> static T of(T a, T b) { return a * b; } };
struct MultiplyAdd { template <class T> static T of(T a, T b, T c) { return a * b + c; } };
struct Negate { template <class T> static T of(T a) { return T{0} - a; } };
struct And { template <class T> static T of(T a, T b) { return a & b; } };
struct Or { template <class T> static T of(T a, T b) { return a | b; } };
struct Xor { template <class T> static T of(T a, T b) { return a ^ b; } };
struct Not { template <class T> static T of(T a) { return ~a; } };
// clang-format on
struct ShiftLeft {
  template <class T>
  static T of(T a, uint32_t by) {
    return by < kBits<T> ? a << (by % kBits<T>) : 0;
  }
};
// clang-format off
struct Least { template <class T> static T of(T a, T b) { return a < b ? a : b; } };
struct Greatest { template <class T> static T of(T a, T b) { return a < b ? b : a; } };
struct Absolute { template <class T> static T of(T a) { return a < T{1} ? T(0 - unsigned_bits(a)) : a; } };
struct IsZero { template <class T> static T of(T a) { return a == 0; } };
struct HighProduct { template <class T> static T of(T a, T b) { return Twice<T>{a} * b >> kBits<T>; } };
// clang-format on
struct HighProductAdd {
  template <class T>
  static T of(T a, T b, T c) {
    return unsigned_bits(HighProduct::of(a, b)) + c;
  }
};
// clang-format off
struct WideProduct { template <class T> static WideResult<T> of(T a, T b) { return Twice<T>{a} * b; } };
// clang-format on
struct WideProductAdd {
  template <class T>
  static WideResult<T> of(T a, T b, WideResult<T> c) {
    return WideProduct::of(a, b) + c;
  }
};
struct DifferenceAdd {
  template <class T>
  static T of(T a, T b, T c) {
    return unsigned_bits(c) + std::max(a, b) - std::min(a, b);
  }
};
// clang-format off
struct CountOnes { template <class T> static uint32_t of(T a) { return std::popcount(unsigned_bits(a)); } };
// clang-format on
struct LeadingZeros {
  template <class T>
  static uint32_t of(T a) {
    return kBits<T> - std::bit_width(unsigned_bits(a));
  }
};

struct ShiftRight {
  template <class T>
  static T of(T a, uint32_t by) {
    if constexpr (std::is_signed_v<T>)
      return a >> std::min(by, kBits<T> - 1);
    else
      return by < kBits<T> ? a >> (by % kBits<T>) : 0;
  }
};

// PTX leaves division by zero to the machine; these are an H100's answers.
struct Divide {
  template <class T>
  static T of(T a, T b) {
    return b == 0 ? T(-1) : std::is_signed_v<T> && b == T(-1) ? T(0 - unsigned_bits(a)) : T(a / b);
  }
};
struct Remainder {
  template <class T>
  static T of(T a, T b) {
    return b == 0 ? T(-1) : std::is_signed_v<T> && b == T(-1) ? T{0} : T(a % b);
  }
};

struct ReverseBits {
  template <class T>
  static T of(T a) {
    uint64_t reversed = 0;
    for (uint32_t bit = 0; bit < kBits<T>; ++bit) reversed = reversed << 1 | (unsigned_bits(a) >> bit & 1);
    return reversed;
  }
};

template <bool as_shift>
struct FindTopBit {
  template <class T>
  static uint32_t of(T a) {
    const uint32_t width = std::bit_width(unsigned_bits<T>(a < T{1} && a != 0 ? ~a : a));
    return width == 0 ? ~0U : as_shift ? kBits<T> - width : width - 1;
  }
};

// The bits of a field that lie inside a T.
template <class T>
uint64_t field_mask(uint32_t position, uint32_t length) {
  return position >= kBits<T> ? 0 : LaneMask::first(std::min(length, kBits<T> - position)).bits;
}

struct ExtractField {
  template <class T>
  static T of(T a, uint32_t position, uint32_t length) {
    position &= 0xff;
    length &= 0xff;
    const uint64_t mask = field_mask<T>(position, length);
    const bool negative =
        std::is_signed_v<T> && length > 0 && (a >> std::min(position + length - 1, kBits<T> - 1) & 1) != 0;
    return (unsigned_bits(a) >> (position % 64) & mask) | (negative ? ~mask : 0);
  }
};

struct InsertField {
  template <class T>
  static T of(T field, T base, uint32_t position, uint32_t length) {
    const uint64_t mask = field_mask<T>(position & 0xff, length & 0xff) << (position % 64);
    return (base & ~mask) | (unsigned_bits(field) << (position % 64) & mask);
  }
};

template <bool high>
struct Product24 {
  template <class T>
  static T of(T a, T b) {
    return extend(a, 3, std::is_signed_v<T>) * extend(b, 3, std::is_signed_v<T>) >> (high ? 16 : 0);
  }
};
template <bool high>
struct Product24Add {
  template <class T>
  static T of(T a, T b, T c) {
    return unsigned_bits(Product24<high>::of(a, b)) + c;
  }
};

template <int sign>
int32_t saturating_sum(int32_t a, int32_t b) {
  return std::clamp<int64_t>(a + sign * int64_t{b}, std::numeric_limits<int32_t>::min(),
                             std::numeric_limits<int32_t>::max());
}

template <bool left, bool clamps>
uint32_t funnel_shift(uint32_t low, uint32_t high, uint32_t by) {
  const uint64_t both = uint64_t{high} << 32 | low;
  by = clamps ? std::min(by, 32U) : by % 32;
  return left ? both << by >> 32 : both >> by;
}

uint32_t permute_bytes(uint32_t low, uint32_t high, uint32_t selectors) {
  uint32_t result = 0;
  for (unsigned at = 0; at < 4; ++at) {
    const unsigned selector = selectors >> 4 * at,
                   byte = (uint64_t{high} << 32 | low) >> 8 * (selector & 7) & 0xff;
    result |= ((selector & 8) == 0 ? byte : byte >= 0x80 ? 0xff : 0) << 8 * at;
  }
  return result;
}

uint32_t look_up_logic(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; ++row)
    if ((table >> row & 1) != 0)
      result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  return result;
}

uint32_t find_nth_set(uint32_t mask, uint32_t base, int32_t offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
  const int direction = offset > 0 ? 1 : -1;
  for (uint32_t bit = base; bit < 32; bit += direction)
    if ((mask >> bit & 1) != 0 && (offset -= direction) == 0) return bit;
  return ~0U;
}

template <bool left>
uint32_t shift_and_add(uint32_t a, uint32_t by, uint32_t c) {
  return (left ? ShiftLeft::of(a, by) : ShiftRight::of(a, by)) + c;
}

template <bool sums>
uint32_t byte_differences(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t result = sums ? c : 0;
  for (unsigned shift = 0; shift < 32; shift += 8)
    result += DifferenceAdd::of(a >> shift & 0xff, b >> shift & 0xff, 0U) << (sums ? 0 : shift);
  return result;
}

// dp4a and dp2a. `mode` is the first byte of the second operand that counts.
void dot_product(Context& context, const Step& step) {
  const unsigned bytes = 4 / step.count;
  for (const unsigned lane : context.lanes) {
    const auto source = [&](unsigned operand) { return context.row<uint32_t>(step.rows[operand])[lane]; };
    uint32_t sum = source(3);
    for (unsigned at = 0; at < step.count; ++at)
      sum += extend(source(1) >> 8 * bytes * at, bytes, ptx::is_signed(step.instruction->type)) *
             extend(source(2) >> 8 * (step.mode + at), 1, ptx::is_signed(step.instruction->source_type));
    context.row<uint32_t>(step.rows[0])[lane] = sum;
  }
}

enum CarryMode : std::uint8_t { kCarryIn = 1, kCarryOut = 2, kBorrows = 4, kHighHalf = 8 };

// Two sources are added; of three, the last is added to the product of the others.
void sum_with_carry(Context& context, const Step& step) {
  const std::span<const ptx::Operand> sources = step.instruction->sources();
  const unsigned bytes = ptx::bytes_of(step.instruction->type);
  const bool is_signed = ptx::is_signed(step.instruction->type);
  LaneValues a, b, last;
  context.read(sources[0], a);
  context.read(sources[1], b);
  context.read(sources.back(), last);
  LaneMask& carry = context.warp->carry;
  for (const unsigned lane : context.lanes) {
    const auto whole = [&](uint64_t bits) {
      return is_signed ? Uint128(int64_t(extend(bits, bytes, true))) : Uint128{bits};
    };
    const Uint128 product = whole(a[lane]) * whole(b[lane]) >> ((step.mode & kHighHalf) != 0 ? 8 * bytes : 0);
    const Uint128 first =
        sources.size() == 3 ? extend(static_cast<uint64_t>(product), bytes, false) : a[lane];
    const Uint128 second = Uint128{last[lane]} + ((step.mode & kCarryIn) != 0 && carry.has(lane));
    const Uint128 sum = (step.mode & kBorrows) != 0 ? first - second : first + second;
    if ((step.mode & kCarryOut) != 0)
      carry = sum >> 8 * bytes != 0 ? carry | LaneMask::only(lane) : carry - LaneMask::only(lane);
    a[lane] = static_cast<uint64_t>(sum);
  }
  context.write(step.instruction->operands[0], a);
}

template <class Op>
void predicate_logic(Context& context, const Step& step) {
  const auto source = [&](unsigned at) {
    return *context.row<uint64_t>(step.rows[at]) ^ (step.instruction->operands[at].negated ? ~0ULL : 0);
  };
  uint64_t result = ~source(1);
  if constexpr (!std::is_same_v<Op, Not>) result = Op::of(source(1), source(2));
  uint64_t& bits = *context.row<uint64_t>(step.rows[0]);
  bits = (bits & ~context.lanes.bits) | (result & context.lanes.bits);
}

// Machine code does 64-bit integers in halves.
void charge_for_halves(Step& step) {
  if (ptx::bytes_of(step.instruction->type) != 8) return;
  const unsigned factor = step.cost.unit == Unit::Fp32 || step.cost.slots > 1 ? 4 : 2;
  step.cost.slots *= factor;
  step.cost.chain *= factor / 2;
}

// For operations whose low bits do not depend on sign or on the bits above them.
template <class Op>
Handler by_width(Step& step, const Preset& /*preset*/) {
  charge_for_halves(step);
  return ptx::bytes_of(step.instruction->type) == 8 ? vectorised<Op::template of<uint64_t>>()
                                                    : vectorised<Op::template of<uint32_t>>();
}

template <class Op, Loop loop = Loop::ActiveLanes>
Handler by_type(Step& step, const Preset& /*preset*/) {
  const auto handler = []<class T>(T) {
    if constexpr (loop == Loop::Vectorised && sizeof(T) > 2)
      return vectorised<Op::template of<T>>();
    else
      return lane_by_lane<Op::template of<T>>();
  };
  charge_for_halves(step);
  const bool is_signed = ptx::is_signed(step.instruction->type);
  switch (ptx::bytes_of(step.instruction->type)) {
    case 2:
      return is_signed ? handler(std::int16_t{}) : handler(std::uint16_t{});
    case 4:
      return is_signed ? handler(int32_t{}) : handler(uint32_t{});
    default:
      return is_signed ? handler(int64_t{}) : handler(uint64_t{});
  }
}

// Addresses are made by shifts and products with literals, for which vector code has quicker forms.
template <class T>
T shift_left_by(T a, Literal by) {
  return a << by.value % kBits<T>;
}
template <class T>
T shift_right_by(T a, Literal by) {
  return a >> by.value % kBits<T>;
}
template <class T>
uint64_t widen_and_scale(T a, Literal power_of_two) {
  return static_cast<uint64_t>(a) << std::countr_zero(power_of_two.value) % 32;
}

std::optional<uint32_t> last_literal(const Step& step) {
  const ptx::Operand& last = step.instruction->operands.back();
  return last.bank == ptx::Bank::NarrowLiteral ? std::optional<uint32_t>(last.value) : std::nullopt;
}

template <bool left>
Handler bind_shift(Step& step, const Preset& preset) {
  const Handler general =
      left ? by_width<ShiftLeft>(step, preset) : by_type<ShiftRight, Loop::Vectorised>(step, preset);
  const unsigned bits = 8 * ptx::bytes_of(step.instruction->type);
  if (bits < 32 || last_literal(step).value_or(bits) >= bits || ptx::is_signed(step.instruction->type))
    return general;
  if (left) return bits == 32 ? vectorised<shift_left_by<uint32_t>>() : vectorised<shift_left_by<uint64_t>>();
  return bits == 32 ? vectorised<shift_right_by<uint32_t>>() : vectorised<shift_right_by<uint64_t>>();
}

Handler bind_wide_product(Step& step, const Preset& preset) {
  const uint32_t factor = last_literal(step).value_or(0);
  if (ptx::bytes_of(step.instruction->type) != 4 || !std::has_single_bit(factor) || factor > INT32_MAX)
    return by_type<WideProduct, Loop::Vectorised>(step, preset);
  return ptx::is_signed(step.instruction->type) ? vectorised<widen_and_scale<int32_t>>()
                                                : vectorised<widen_and_scale<uint32_t>>();
}

template <class Op>
Handler bind_logic(Step& step, const Preset& preset) {
  return step.instruction->type == Type::Pred ? predicate_logic<Op> : by_width<Op>(step, preset);
}

Handler bind_carry(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  const std::string_view name = instruction.form->name;
  step.mode = (name.ends_with('c') ? kCarryIn : 0) | (instruction.has("cc") ? kCarryOut : 0) |
              (name.starts_with("sub") ? kBorrows : 0) | (instruction.has("hi") ? kHighHalf : 0);
  return sum_with_carry;
}

template <class Op, int sign>
Handler bind_sum(Step& step, const Preset& preset) {
  if (step.instruction->has("cc")) return bind_carry(step, preset);
  if (!step.instruction->has("sat")) return by_width<Op>(step, preset);
  return step.instruction->type == Type::S32 ? lane_by_lane<saturating_sum<sign>>() : nullptr;
}

template <Binder without_carry>
Handler bind_product_sum(Step& step, const Preset& preset) {
  return step.instruction->has("cc") ? bind_carry(step, preset) : without_carry(step, preset);
}

// A compiler turns division by a constant into a multiplication and shifts.
template <class Op>
Handler bind_division(Step& step, const Preset& preset) {
  if (step.instruction->operands[2].is_literal())
    step.cost = {Unit::Int, 4, 4};
  else if (ptx::is_signed(step.instruction->type))
    step.cost.slots += 6;  // For the signs.
  return by_type<Op>(step, preset);
}

Handler bind_funnel(Step& step, const Preset& /*preset*/) {
  const bool clamps = step.instruction->has("clamp");
  if (step.instruction->has("l"))
    return clamps ? vectorised<funnel_shift<true, true>>() : vectorised<funnel_shift<true, false>>();
  return clamps ? vectorised<funnel_shift<false, true>>() : vectorised<funnel_shift<false, false>>();
}

template <unsigned terms>
Handler bind_dot(Step& step, const Preset& /*preset*/) {
  step.count = terms;
  step.mode = step.instruction->has("hi") ? 2 : 0;
  return ptx::bytes_of(step.instruction->source_type) == 4 ? dot_product : nullptr;
}

// Of the video instructions, only the unsigned forms.
template <bool left>
Handler bind_video_shift(Step& step, const Preset& /*preset*/) {
  return step.instruction->opcode.ends_with(".u32.u32.u32.clamp.add") ? lane_by_lane<shift_and_add<left>>()
                                                                      : nullptr;
}

Handler bind_byte_differences(Step& step, const Preset& /*preset*/) {
  if (step.instruction->opcode.ends_with(".u32.u32.u32.add")) return lane_by_lane<byte_differences<true>>();
  return step.instruction->opcode.ends_with(".u32.u32.u32") ? lane_by_lane<byte_differences<false>>()
                                                            : nullptr;
}

template <auto function>
Handler each_lane(Step& /*step*/, const Preset& /*preset*/) {
  return lane_by_lane<function>();
}

constexpr std::string_view kIntegers = "u16 u32 u64 s16 s32 s64", kWords = "u32 u64 s32 s64",
                           kShort = "u16 u32 s16 s32";
constexpr std::string_view kBitsOrPredicate = "pred b16 b32 b64";
// Integer products use the floating-point multiplier. A quotient is worked out from a floating-point
// reciprocal.
constexpr Cost kProductCost{Unit::Fp32}, kQuotientCost{Unit::Int, 20, 20, 3};

constexpr Operation kIntegerOperations[] = {
    {{"add", Kind::Compute, "daa", kIntegers, "sat cc", "Adds two integers, wrapping on overflow."},
     bind_sum<Add, 1>,
     kIntCost},
    {{"sub", Kind::Compute, "daa", kIntegers, "sat cc", "Subtracts one integer from another."},
     bind_sum<Subtract, -1>,
     kIntCost},
    {{"addc", Kind::Compute, "daa", kWords, "cc", "Adds two integers and the carry."}, bind_carry, kIntCost},
    {{"subc", Kind::Compute, "daa", kWords, "cc", "Subtracts an integer and the borrow."},
     bind_carry,
     kIntCost},
    {{"madc", Kind::Compute, "daaa", kWords, "cc lo hi",
      "Multiplies, then adds a third integer and the carry."},
     bind_carry,
     kProductCost},
    {{"mul.lo", Kind::Compute, "daa", kIntegers, "", "Multiplies two integers and keeps the low half."},
     by_width<Multiply>,
     kProductCost},
    {{"mul.hi", Kind::Compute, "daa", kIntegers, "", "Multiplies two integers and keeps the high half."},
     by_type<HighProduct>,
     kProductCost},
    {{"mul.wide", Kind::Compute, "Daa", kShort, "",
      "Multiplies into a result twice as wide, often an index by an element's size."},
     bind_wide_product,
     kProductCost},
    {{"mad.lo", Kind::Compute, "daaa", kIntegers, "cc", "Multiplies two integers and adds a third."},
     bind_product_sum<by_width<MultiplyAdd>>,
     kProductCost},
    {{"mad.hi", Kind::Compute, "daaa", kIntegers, "cc", "Adds an integer to the high half of a product."},
     bind_product_sum<by_type<HighProductAdd>>,
     kProductCost},
    {{"mad.wide", Kind::Compute, "DaaA", kShort, "", "Multiplies into a wider result and adds to it."},
     by_type<WideProductAdd>,
     kProductCost},
    {{"mul24.lo", Kind::Compute, "daa", "u32 s32", "",
      "Multiplies 24-bit integers and keeps the low 32 bits."},
     by_type<Product24<false>>,
     kProductCost},
    {{"mul24.hi", Kind::Compute, "daa", "u32 s32", "",
      "Multiplies 24-bit integers and keeps the high 32 bits."},
     by_type<Product24<true>>,
     kProductCost},
    {{"mad24.lo", Kind::Compute, "daaa", "u32 s32", "", "Adds to the low bits of a 24-bit product."},
     by_type<Product24Add<false>>,
     kProductCost},
    {{"mad24.hi", Kind::Compute, "daaa", "u32 s32", "", "Adds to the high bits of a 24-bit product."},
     by_type<Product24Add<true>>,
     kProductCost},
    {{"sad", Kind::Compute, "daaa", kIntegers, "", "Adds the distance between two integers to a third."},
     by_type<DifferenceAdd>,
     kIntCost},
    {{"div", Kind::Compute, "daa", kIntegers, "",
      "Divides integers, which takes a GPU some twenty instructions."},
     bind_division<Divide>,
     kQuotientCost},
    {{"rem", Kind::Compute, "daa", kIntegers, "",
      "Takes the remainder of a division, which is as slow as dividing."},
     bind_division<Remainder>,
     kQuotientCost},
    {{"abs", Kind::Compute, "da", "s16 s32 s64", "", "Drops an integer's sign."},
     by_type<Absolute>,
     kIntCost},
    {{"neg", Kind::Compute, "da", "s16 s32 s64", "", "Changes an integer's sign."},
     by_width<Negate>,
     kIntCost},
    {{"min", Kind::Compute, "daa", kIntegers, "", "Takes the smaller of two integers."},
     by_type<Least, Loop::Vectorised>,
     kIntCost},
    {{"max", Kind::Compute, "daa", kIntegers, "", "Takes the larger of two integers."},
     by_type<Greatest, Loop::Vectorised>,
     kIntCost},
    {{"and", Kind::Compute, "daa", kBitsOrPredicate, "", "Keeps the bits that are set in both."},
     bind_logic<And>,
     kIntCost},
    {{"or", Kind::Compute, "daa", kBitsOrPredicate, "", "Keeps the bits that are set in either."},
     bind_logic<Or>,
     kIntCost},
    {{"xor", Kind::Compute, "daa", kBitsOrPredicate, "", "Keeps the bits that differ."},
     bind_logic<Xor>,
     kIntCost},
    {{"not", Kind::Compute, "da", kBitsOrPredicate, "", "Flips every bit."}, bind_logic<Not>, kIntCost},
    {{"cnot", Kind::Compute, "da", "b16 b32 b64", "", "Gives 1 for zero and 0 for anything else."},
     by_type<IsZero>,
     kIntCost},
    {{"lop3", Kind::Compute, "daaau", "b32", "",
      "Combines three values bit by bit, following a truth table."},
     each_lane<look_up_logic>,
     kIntCost},
    {{"shl", Kind::Compute, "dau", "b16 b32 b64", "", "Shifts left, which multiplies by a power of two."},
     bind_shift<true>,
     kIntCost},
    {{"shr", Kind::Compute, "dau", "b16 b32 b64 u16 u32 u64 s16 s32 s64", "",
      "Shifts right, which divides by a power of two."},
     bind_shift<false>,
     kIntCost},
    {{"shf", Kind::Compute, "daau", "b32", "l r wrap clamp",
      "Shifts two words as one and keeps half; also a rotation."},
     bind_funnel,
     kIntCost},
    {{"popc", Kind::Compute, "wa", "b32 b64", "", "Counts the bits that are set."},
     by_type<CountOnes>,
     kSpecialCost},
    {{"clz", Kind::Compute, "wa", "b32 b64", "", "Counts the leading zero bits."},
     by_type<LeadingZeros>,
     kSpecialCost},
    {{"bfind", Kind::Compute, "wa", kWords, "", "Finds the highest bit that differs from the sign."},
     by_type<FindTopBit<false>>,
     kSpecialCost},
    {{"bfind.shiftamt", Kind::Compute, "wa", kWords, "", "Finds how far the highest bit is from the top."},
     by_type<FindTopBit<true>>,
     kSpecialCost},
    {{"brev", Kind::Compute, "da", "b32 b64", "", "Reverses the order of the bits."},
     by_type<ReverseBits>,
     kSpecialCost},
    {{"bfe", Kind::Compute, "dauu", kWords, "", "Takes a field of bits out of a value."},
     by_type<ExtractField>,
     kIntCost},
    {{"bfi", Kind::Compute, "daauu", "b32 b64", "", "Puts a field of bits into a value."},
     by_type<InsertField>,
     kIntCost},
    {{"prmt", Kind::Compute, "daaa", "b32", "", "Picks four bytes out of two words."},
     each_lane<permute_bytes>,
     kIntCost},
    {{"fns", Kind::Compute, "dauu", "b32", "", "Finds the n-th bit that is set."},
     each_lane<find_nth_set>,
     {Unit::Int, 20, 20}},
    {{"dp4a", Kind::Compute, "dasa", "u32 s32", "", "Adds the dot product of four bytes."},
     bind_dot<4>,
     kProductCost},
    {{"dp2a", Kind::Compute, "dasa", "u32 s32", "lo hi",
      "Adds the dot product of two 16-bit values and two bytes."},
     bind_dot<2>,
     kProductCost},
    {{"vshl", Kind::Compute, "dasa", "u32", "clamp add", "Shifts left, and adds a third integer."},
     bind_video_shift<true>,
     kIntCost},
    {{"vshr", Kind::Compute, "dasa", "u32", "clamp add", "Shifts right, and adds a third integer."},
     bind_video_shift<false>,
     kIntCost},
    {{"vabsdiff4", Kind::Compute, "dasa", "u32", "add",
      "Takes the distances between four pairs of bytes, and may sum them."},
     bind_byte_differences,
     kIntCost},
};

}  // namespace

std::span<const Operation> integer_operations() { return kIntegerOperations; }

}  // namespace warpwalk
