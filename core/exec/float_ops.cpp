// Floating-point arithmetic. Plain single and double precision is vectorised; every modifier, the 16-bit
// types and old chips' floats take a slower way through the same functions.
#include <cmath>
#include <limits>

#include "core/exec/floats.h"
#include "core/exec/lanewise.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Type;
using ptx::Unit;

// clang-format off
struct Sum { template <class T> static T of(T a, T b) { return a + b; } };
struct Difference { template <class T> static T of(T a, T b) { return a - b; } };
struct Product { template <class T> static T of(T a, T b) { return a * b; } };
struct Quotient { template <class T> static T of(T a, T b) { return a / b; } };
struct FusedProductSum { template <class T> static T of(T a, T b, T c) { return std::fma(a, b, c); } };
struct Opposite { template <class T> static T of(T a) { return -a; } };
struct Magnitude { template <class T> static T of(T a) { return std::fabs(a); } };
// clang-format on

// clang-format off
struct Reciprocal { template <class T> static T of(T a) { return 1 / a; } };
struct Root { template <class T> static T of(T a) { return std::sqrt(a); } };
struct ReciprocalRoot { template <class T> static T of(T a) { return 1 / std::sqrt(double{a}); } };
struct Sine { template <class T> static T of(T a) { return std::sin(double{a}); } };
struct Cosine { template <class T> static T of(T a) { return std::cos(double{a}); } };
struct Log2 { template <class T> static T of(T a) { return std::log2(double{a}); } };
struct Exp2 { template <class T> static T of(T a) { return std::exp2(double{a}); } };
struct Tanh { template <class T> static T of(T a) { return std::tanh(double{a}); } };
// clang-format on

// A NaN gives way to a number unless asked not to, and -0 is below +0.
template <bool larger, bool keeps_nan>
struct Extreme {
  template <class T>
  static T of(T a, T b) {
    if (std::isnan(a)) return keeps_nan ? a : b;
    if (std::isnan(b)) return keeps_nan ? b : a;
    return (a == b ? std::signbit(a) : a < b) != larger ? a : b;
  }
};

// Compute capability 1.x cuts the product to single precision before it adds.
struct TruncatedProductSum {
  template <class T>
  static T of(T a, T b, T c) {
    return narrowed<T>(double{a} * b, Rounding::Zero) + c;
  }
};

// For the 16-bit types, whose products are exact in double precision. An inexact sum gets an odd last bit, so
// that rounding it again gives what rounding once would.
struct SmallProductSum {
  template <class T>
  static T of(T a, T b, T c) {
    const T product = a * b, sum = product + c, part = sum - product;
    const T error = (product - (sum - part)) + (c - part);
    const bool is_nudged = std::isfinite(sum) && error != 0 && to_bits(sum) % 2 == 0;
    return is_nudged ? std::nextafter(sum, error * std::numeric_limits<T>::infinity()) : sum;
  }
};

struct Rectified {
  template <class T>
  static T of(T a, T b, T c) {
    const T sum = SmallProductSum::of(a, b, c);
    return sum <= 0 ? 0 : sum;
  }
};

// clang-format off
template <class T> T directed(Sum, Rounding way, T a, T b) { return rounded_product_sum<T>(a, 1, b, way); }
template <class T> T directed(Difference, Rounding way, T a, T b) { return rounded_product_sum<T>(a, 1, -b, way); }
template <class T> T directed(Product, Rounding way, T a, T b) { return rounded_product(a, b, way); }
template <class T> T directed(Quotient, Rounding way, T a, T b) { return rounded_quotient(a, b, way); }
template <class T> T directed(Reciprocal, Rounding way, T a) { return rounded_quotient<T>(1, a, way); }
template <class T> T directed(Root, Rounding way, T a) { return rounded_root(a, way); }
template <class T> T directed(FusedProductSum, Rounding way, T a, T b, T c) { return rounded_product_sum(a, b, c, way); }
// clang-format on
template <class T>
T directed(TruncatedProductSum /*op*/, Rounding way, T a, T b, T c) {
  return directed(Sum{}, way, narrowed<T>(double{a} * b, Rounding::Zero), c);
}

template <class Op, class T, class... Sources>
T call_with(T (*function)(Sources...), const std::array<double, 3>& values, Rounding rounding) {
  return [&]<std::size_t... index>(std::index_sequence<index...>) {
    if constexpr (requires { directed(Op{}, rounding, Sources{}...); })
      if (rounding != Rounding::Nearest) return directed(Op{}, rounding, static_cast<T>(values[index])...);
    return function(static_cast<T>(values[index])...);
  }(std::index_sequence_for<Sources...>{});
}

using Evaluate = double (*)(const std::array<double, 3>& values, bool in_single, Rounding rounding);

// The 16-bit types are computed in double precision and rounded once.
void with_modifiers(Context& context, const Step& step, Evaluate evaluate) {
  const Type type = step.instruction->type;
  const std::span<const ptx::Operand> sources = step.instruction->sources();
  std::array<LaneValues, 3> bits;
  for (std::size_t at = 0; at < sources.size(); ++at) context.read(sources[at], bits[at]);
  for (const unsigned lane : context.lanes) {
    std::uint64_t result = 0;
    for (unsigned shift = 0; shift <= (is_pair(type) ? 16U : 0U); shift += 16) {
      std::array<double, 3> values{};
      for (std::size_t at = 0; at < sources.size(); ++at)
        values[at] = unpack_float(bits[at][lane] >> shift, type, step);
      result |= pack_float(evaluate(values, type == Type::F32 || step.demoted, step.rounding), type, step)
                << shift;
    }
    bits[0][lane] = result;
  }
  context.write(step.instruction->operands[0], bits[0]);
}

template <class Op>
void modified(Context& context, const Step& step) {
  with_modifiers(context, step,
                 [](const std::array<double, 3>& values, bool in_single, Rounding rounding) -> double {
                   return in_single ? call_with<Op>(Op::template of<float>, values, rounding)
                                    : call_with<Op>(Op::template of<double>, values, rounding);
                 });
}

void charge_for_precision(Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  if (is_pair(instruction.type)) step.cost.float_operations *= 2;
  const bool is_slow = step.cost.special > 0;
  if (is_slow && (instruction.has("approx") || instruction.has("full")))
    step.cost = instruction.is("div") ? Cost{Unit::Fp32, 2, 1, 1, 1} : Cost{Unit::Special, 1, 1, 0, 1};
  // The special-function unit takes no denormals, so a test scales them up before it and down after.
  const bool scales = instruction.type == Type::F32 && !step.flushes && step.cost.unit == Unit::Special;
  if (scales && !instruction.is("tanh"))
    step.cost = instruction.is("sin") || instruction.is("cos") ? Cost{Unit::Fp32, 2, 1, 1, 1}
                                                               : Cost{Unit::Fp32, 4, 6, 1, 1};
  if (instruction.type != Type::F64 || step.demoted) return;
  if (step.cost.unit == Unit::Special)
    step.cost = {Unit::Fp64, 8, 6, 1, 1};
  else if (is_slow)
    step.cost = {Unit::Fp64, 14, static_cast<std::uint16_t>(instruction.is("sqrt") ? 9 : 13), 1, 1, 1, true};
  else
    step.cost.unit = Unit::Fp64;
}

template <class Op, Loop loop = Loop::ActiveLanes>
Handler bind_float(Step& step, const Preset& preset) {
  read_float_modifiers(step, preset);
  charge_for_precision(step);
  const Type type = step.instruction->type;
  if (step.flushes || step.saturates || step.demoted || step.rounding != Rounding::Nearest ||
      type < Type::F32)
    return modified<Op>;
  if constexpr (loop == Loop::Vectorised)
    return type == Type::F32 ? vectorised<Op::template of<float>>() : vectorised<Op::template of<double>>();
  else
    return type == Type::F32 ? lane_by_lane<Op::template of<float>>()
                             : lane_by_lane<Op::template of<double>>();
}

Handler bind_fused(Step& step, const Preset& preset) {
  const Type type = step.instruction->type;
  const bool is_single = type == Type::F32 || (type == Type::F64 && !preset.has(Feature::Doubles));
  if (is_single && !preset.floats.fused_multiply_add) return bind_float<TruncatedProductSum>(step, preset);
  if (type >= Type::F32)
    return step.instruction->has("relu") ? nullptr
                                         : bind_float<FusedProductSum, Loop::Vectorised>(step, preset);
  return step.instruction->has("relu") ? bind_float<Rectified>(step, preset)
                                       : bind_float<SmallProductSum>(step, preset);
}

template <bool larger>
Handler bind_extreme(Step& step, const Preset& preset) {
  return step.instruction->has("NaN") ? bind_float<Extreme<larger, true>>(step, preset)
                                      : bind_float<Extreme<larger, false>>(step, preset);
}

template <class Bits>
Bits copy_sign(Bits from, Bits to) {
  constexpr Bits kMagnitude = ~Bits{0} >> 1;
  return (from & ~kMagnitude) | (to & kMagnitude);
}

Handler bind_sign_copy(Step& step, const Preset& /*preset*/) {
  return step.instruction->type == Type::F32 ? lane_by_lane<copy_sign<std::uint32_t>>()
                                             : lane_by_lane<copy_sign<std::uint64_t>>();
}

void classify(Context& context, const Step& step) {
  const Type type = step.instruction->type;
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (const unsigned lane : context.lanes) {
    const int kind = type == Type::F32 ? std::fpclassify(from_bits<float>(values[lane]))
                                       : std::fpclassify(from_bits<double>(values[lane]));
    const std::array answers = {
        kind != FP_INFINITE && kind != FP_NAN, kind == FP_INFINITE, kind != FP_NAN, kind == FP_NAN,
        kind == FP_NORMAL || kind == FP_ZERO,  kind == FP_SUBNORMAL};
    values[lane] = answers[step.mode];
  }
  context.write(step.instruction->operands[0], values);
}

Handler bind_classify(Step& step, const Preset& /*preset*/) {
  const std::initializer_list<std::string_view> classes = {"finite",     "infinite", "number",
                                                           "notanumber", "normal",   "subnormal"};
  step.mode = which_of(*step.instruction, classes);
  return step.mode < classes.size() ? classify : nullptr;
}

constexpr std::string_view kFloats = "f16 f16x2 bf16 bf16x2 f32 f64", kRounded = "rn rz rm rp ftz sat";
constexpr std::string_view kRoundedOrApproximate = "rn rz rm rp ftz approx full", kApproximate = "approx ftz";
constexpr Cost kFusedCost{Unit::Fp32, 1, 1, 0, 2}, kSelectionCost{Unit::Int};
// An exactly rounded quotient or root refines the special-function unit's guess.
// A test, which for a quotient takes that unit too, sends awkward values a slower way.
constexpr Cost kRefinedCost{Unit::Fp32, 10, 10, 1, 1, 1, true},
    kFloatQuotientCost{Unit::Fp32, 10, 7, 2, 1, 1, true};
constexpr Cost kTranscendentalCost{Unit::Special, 1, 1, 0, 1};

constexpr Operation kFloatOperations[] = {
    {{"add", Kind::Compute, "daa", kFloats, kRounded, "Adds two floats."},
     bind_float<Sum, Loop::Vectorised>,
     kFloatCost},
    {{"sub", Kind::Compute, "daa", kFloats, kRounded, "Subtracts one float from another."},
     bind_float<Difference, Loop::Vectorised>,
     kFloatCost},
    {{"mul", Kind::Compute, "daa", kFloats, kRounded, "Multiplies two floats."},
     bind_float<Product, Loop::Vectorised>,
     kFloatCost},
    {{"fma", Kind::Compute, "daaa", kFloats, "rn rz rm rp ftz sat relu",
      "Multiplies two floats and adds a third, rounding only once."},
     bind_fused,
     kFusedCost},
    {{"mad", Kind::Compute, "daaa", "f32 f64", kRounded, "Multiplies two floats and adds a third."},
     bind_fused,
     kFusedCost},
    {{"div", Kind::Compute, "daa", "f32 f64", kRoundedOrApproximate,
      "Divides floats, by refining a reciprocal."},
     bind_float<Quotient, Loop::Vectorised>,
     kFloatQuotientCost},
    {{"rcp", Kind::Compute, "da", "f32 f64", kRoundedOrApproximate, "Takes one over a float."},
     bind_float<Reciprocal>,
     kRefinedCost},
    {{"sqrt", Kind::Compute, "da", "f32 f64", kRoundedOrApproximate, "Takes a square root."},
     bind_float<Root>,
     kRefinedCost},
    {{"rsqrt", Kind::Compute, "da", "f32 f64", kApproximate,
      "Takes one over a square root, in the special-function unit."},
     bind_float<ReciprocalRoot>,
     kTranscendentalCost},
    {{"sin", Kind::Compute, "da", "f32", kApproximate, "Takes a quick sine, in the special-function unit."},
     bind_float<Sine>,
     kTranscendentalCost},
    {{"cos", Kind::Compute, "da", "f32", kApproximate, "Takes a quick cosine, in the special-function unit."},
     bind_float<Cosine>,
     kTranscendentalCost},
    {{"lg2", Kind::Compute, "da", "f32", kApproximate, "Takes a quick logarithm to base 2."},
     bind_float<Log2>,
     kTranscendentalCost},
    {{"ex2", Kind::Compute, "da", "f16 f16x2 bf16 bf16x2 f32", kApproximate, "Takes a quick power of 2."},
     bind_float<Exp2>,
     kTranscendentalCost},
    {{"tanh", Kind::Compute, "da", "f16 f16x2 bf16 bf16x2 f32", kApproximate,
      "Takes a quick hyperbolic tangent."},
     bind_float<Tanh>,
     kTranscendentalCost},
    {{"neg", Kind::Compute, "da", kFloats, "ftz", "Changes a float's sign."},
     bind_float<Opposite>,
     kSelectionCost},
    {{"abs", Kind::Compute, "da", kFloats, "ftz", "Drops a float's sign."},
     bind_float<Magnitude>,
     kSelectionCost},
    {{"copysign", Kind::Compute, "daa", "f32 f64", "", "Gives the second float the sign of the first."},
     bind_sign_copy,
     kSelectionCost},
    {{"min", Kind::Compute, "daa", kFloats, "ftz NaN", "Takes the smaller of two floats."},
     bind_extreme<false>,
     kSelectionCost},
    {{"max", Kind::Compute, "daa", kFloats, "ftz NaN", "Takes the larger of two floats."},
     bind_extreme<true>,
     kSelectionCost},
    {{"testp", Kind::Compute, "pa", "f32 f64", "finite infinite number notanumber normal subnormal",
      "Asks what kind of float this is."},
     bind_classify,
     kSelectionCost},
};

}  // namespace

std::span<const Operation> float_operations() { return kFloatOperations; }

}  // namespace warpwalk
