// The functions of NVIDIA's libdevice, served by the host's own. Single precision is computed in double and
// rounded once, so a result may be a last digit closer to the truth than the card's.
#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <numbers>

#include "core/exec/floats.h"
#include "core/exec/memory_access.h"

namespace warpwalk {
namespace {

using ptx::Type;
using std::numbers::pi;
using std::numbers::sqrt2;

struct Arguments {
  double x = 0, y = 0, z = 0, w = 0;
  bool is_single = false;
  std::array<double, 2> written{};  // What goes through the pointers.
};

struct MathFunction {
  std::string_view name;
  // The result, then the arguments: r real, i int, l long long, R and I pointers to a real and an int, v
  // nothing.
  std::string_view signature;
  std::uint16_t slots;  // Machine instructions in single precision; an estimate.
  double (*evaluate)(Arguments&);
};

double sine_of_half_turns(double x) {
  const double reduced = std::remainder(x, 2);
  if (std::fabs(reduced) == 1 || reduced == 0) return std::copysign(0.0, x);
  return std::sin(pi * (std::fabs(reduced) > 0.5 ? std::copysign(1.0, reduced) - reduced : reduced));
}
double cosine_of_half_turns(double x) { return std::sin(pi * (0.5 - std::fabs(std::remainder(x, 2)))); }

// Newton's method on the logarithm, which stays well behaved far into the tail.
double inverse_erfc(double y) {
  if (y > 1) return -inverse_erfc(2 - y);
  if (!(y > 0))
    return y == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  long double x = std::sqrt(-std::log(y));
  for (int turn = 0; turn < 12; ++turn)
    x += std::log(std::erfc(x) / y) * std::erfc(x) * std::exp(x * x) /
         (2 * std::numbers::inv_sqrtpi_v<long double>);
  return y == 1 ? 0 : static_cast<double>(x);
}

double inverse_erf(double y) {
  if (!(std::fabs(y) < 0.5)) return std::copysign(inverse_erfc(1 - std::fabs(y)), y);
  double x = y;
  for (int turn = 0; turn < 8; ++turn)
    x -= (std::erf(x) - y) * std::exp(x * x) / (2 * std::numbers::inv_sqrtpi);
  return x;
}

double scaled_erfc(long double x) {
  if (x > 100)
    return static_cast<double>(std::numbers::inv_sqrtpi_v<long double> /
                               (x + 0.5L / (x + 1 / (x + 1.5L / x))));
  return static_cast<double>(std::exp(x * x) * std::erfc(x));
}

double split_exponent(Arguments& a) {
  int exponent = 0;
  const double fraction = std::frexp(a.x, &exponent);
  a.written[0] = exponent;
  return fraction;
}

double remainder_and_quotient(Arguments& a) {
  int quotient = 0;
  const double remainder = std::remquo(a.x, a.y, &quotient);
  a.written[0] = quotient;
  return remainder;
}

double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

double sine_and_cosine(Arguments& a) {
  a.written = {std::sin(a.x), std::cos(a.x)};
  return 0;
}

double sine_and_cosine_of_half_turns(Arguments& a) {
  a.written = {sine_of_half_turns(a.x), cosine_of_half_turns(a.x)};
  return 0;
}

int bessel_order(double n) { return static_cast<int>(std::clamp(n, -1000.0, 1000.0)); }

// clang-format off
constexpr MathFunction kMathFunctions[] = {
    {"sin", "rr", 26, [](Arguments& a) { return std::sin(a.x); }},
    {"cos", "rr", 27, [](Arguments& a) { return std::cos(a.x); }},
    {"tan", "rr", 26, [](Arguments& a) { return std::tan(a.x); }},
    {"sinpi", "rr", 24, [](Arguments& a) { return sine_of_half_turns(a.x); }},
    {"cospi", "rr", 24, [](Arguments& a) { return cosine_of_half_turns(a.x); }},
    {"sincos", "vrRR", 32, sine_and_cosine},
    {"sincospi", "vrRR", 30, sine_and_cosine_of_half_turns},
    {"asin", "rr", 26, [](Arguments& a) { return std::asin(a.x); }},
    {"acos", "rr", 28, [](Arguments& a) { return std::acos(a.x); }},
    {"atan", "rr", 22, [](Arguments& a) { return std::atan(a.x); }},
    {"atan2", "rrr", 50, [](Arguments& a) { return std::atan2(a.x, a.y); }},
    {"sinh", "rr", 24, [](Arguments& a) { return std::sinh(a.x); }},
    {"cosh", "rr", 18, [](Arguments& a) { return std::cosh(a.x); }},
    {"tanh", "rr", 17, [](Arguments& a) { return std::tanh(a.x); }},
    {"asinh", "rr", 45, [](Arguments& a) { return std::asinh(a.x); }},
    {"acosh", "rr", 45, [](Arguments& a) { return std::acosh(a.x); }},
    {"atanh", "rr", 40, [](Arguments& a) { return std::atanh(a.x); }},
    {"exp", "rr", 9, [](Arguments& a) { return std::exp(a.x); }},
    {"exp2", "rr", 4, [](Arguments& a) { return std::exp2(a.x); }},
    {"exp10", "rr", 10, [](Arguments& a) { return std::pow(10.0, a.x); }},
    {"expm1", "rr", 26, [](Arguments& a) { return std::expm1(a.x); }},
    {"log", "rr", 26, [](Arguments& a) { return std::log(a.x); }},
    {"log2", "rr", 28, [](Arguments& a) { return std::log2(a.x); }},
    {"log10", "rr", 27, [](Arguments& a) { return std::log10(a.x); }},
    {"log1p", "rr", 30, [](Arguments& a) { return std::log1p(a.x); }},
    {"logb", "rr", 8, [](Arguments& a) { return std::logb(a.x); }},
    {"ilogb", "ir", 8, [](Arguments& a) -> double { return std::ilogb(a.x); }},
    {"pow", "rrr", 70, [](Arguments& a) { return std::pow(a.x, a.y); }},
    {"powi", "rri", 30, [](Arguments& a) { return std::pow(a.x, a.y); }},
    {"sqrt", "rr", 9, [](Arguments& a) { return std::sqrt(a.x); }},
    {"rsqrt", "rr", 4, [](Arguments& a) { return 1 / std::sqrt(a.x); }},
    {"cbrt", "rr", 18, [](Arguments& a) { return std::cbrt(a.x); }},
    {"rcbrt", "rr", 18, [](Arguments& a) { return 1 / std::cbrt(a.x); }},
    {"hypot", "rrr", 24, [](Arguments& a) { return std::hypot(a.x, a.y); }},
    {"rhypot", "rrr", 20, [](Arguments& a) { return 1 / std::hypot(a.x, a.y); }},
    {"norm3d", "rrrr", 28, [](Arguments& a) { return std::hypot(std::hypot(a.x, a.y), a.z); }},
    {"rnorm3d", "rrrr", 24, [](Arguments& a) { return 1 / std::hypot(std::hypot(a.x, a.y), a.z); }},
    {"norm4d", "rrrrr", 32, [](Arguments& a) { return std::hypot(std::hypot(a.x, a.y), std::hypot(a.z, a.w)); }},
    {"rnorm4d", "rrrrr", 28, [](Arguments& a) { return 1 / std::hypot(std::hypot(a.x, a.y), std::hypot(a.z, a.w)); }},
    {"erf", "rr", 24, [](Arguments& a) { return std::erf(a.x); }},
    {"erfc", "rr", 44, [](Arguments& a) { return std::erfc(a.x); }},
    {"erfcx", "rr", 44, [](Arguments& a) { return scaled_erfc(a.x); }},
    {"erfinv", "rr", 24, [](Arguments& a) { return inverse_erf(a.x); }},
    {"erfcinv", "rr", 30, [](Arguments& a) { return inverse_erfc(a.x); }},
    {"normcdf", "rr", 55, [](Arguments& a) { return std::erfc(-a.x / sqrt2) / 2; }},
    {"normcdfinv", "rr", 32, [](Arguments& a) { return -sqrt2 * inverse_erfc(2 * a.x); }},
    {"tgamma", "rr", 80, [](Arguments& a) { return std::tgamma(a.x); }},
    {"lgamma", "rr", 60, [](Arguments& a) { return log_gamma(a.x); }},
    {"j0", "rr", 50, [](Arguments& a) { return j0(a.x); }},
    {"j1", "rr", 50, [](Arguments& a) { return j1(a.x); }},
    {"jn", "rir", 200, [](Arguments& a) { return jn(bessel_order(a.x), a.y); }},
    {"y0", "rr", 60, [](Arguments& a) { return y0(a.x); }},
    {"y1", "rr", 60, [](Arguments& a) { return y1(a.x); }},
    {"yn", "rir", 200, [](Arguments& a) { return yn(bessel_order(a.x), a.y); }},
    {"fmod", "rrr", 30, [](Arguments& a) { return std::fmod(a.x, a.y); }},
    {"remainder", "rrr", 45, [](Arguments& a) { return std::remainder(a.x, a.y); }},
    {"remquo", "rrrI", 55, remainder_and_quotient},
    {"modf", "rrR", 6, [](Arguments& a) { return std::modf(a.x, a.written.data()); }},
    {"frexp", "rrI", 10, split_exponent},
    {"ldexp", "rri", 10, [](Arguments& a) { return std::ldexp(a.x, static_cast<int>(a.y)); }},
    {"scalbn", "rri", 10, [](Arguments& a) { return std::ldexp(a.x, static_cast<int>(a.y)); }},
    {"fdim", "rrr", 3, [](Arguments& a) { return std::fdim(a.x, a.y); }},
    {"nextafter", "rrr", 14, [](Arguments& a) { return a.is_single ? std::nextafterf(static_cast<float>(a.x), static_cast<float>(a.y)) : std::nextafter(a.x, a.y); }},
    {"round", "rr", 3, [](Arguments& a) { return std::round(a.x); }},
    {"llround", "lr", 3, [](Arguments& a) { return std::round(a.x); }},
    {"llrint", "lr", 1, [](Arguments& a) { return std::nearbyint(a.x); }},
    {"fast_sin", "rr", 2, [](Arguments& a) { return std::sin(a.x); }},
    {"fast_cos", "rr", 2, [](Arguments& a) { return std::cos(a.x); }},
    {"fast_tan", "rr", 5, [](Arguments& a) { return std::tan(a.x); }},
    {"fast_sincos", "vrRR", 3, sine_and_cosine},
    {"fast_exp", "rr", 2, [](Arguments& a) { return std::exp(a.x); }},
    {"fast_exp10", "rr", 2, [](Arguments& a) { return std::pow(10.0, a.x); }},
    {"fast_log", "rr", 2, [](Arguments& a) { return std::log(a.x); }},
    {"fast_log2", "rr", 2, [](Arguments& a) { return std::log2(a.x); }},
    {"fast_log10", "rr", 2, [](Arguments& a) { return std::log10(a.x); }},
    {"fast_pow", "rrr", 3, [](Arguments& a) { return std::exp2(a.y * std::log2(a.x)); }},
};
// clang-format on

std::uint64_t encode_result(double value, char letter, Type real, const Step& step) {
  if (letter == 'r' || letter == 'R') return pack_float(value, real, step);
  return std::isnan(value) ? 1ULL << 63
         : value >= 0x1p63 ? INT64_MAX
                           : static_cast<std::int64_t>(std::max(value, -0x1p63));
}

void call_math(Context& context, const Step& step) {
  const auto& function = *static_cast<const MathFunction*>(step.detail);
  const Type real = step.bytes == 4 ? Type::F32 : Type::F64;
  const std::string_view letters = function.signature.substr(1);
  const std::size_t inputs = std::min(letters.find_first_of("RI"), letters.size());
  std::array<LaneValues, 4> sources;
  std::array<LaneValues, 3> results;
  for (std::size_t at = 0; at < letters.size(); ++at)
    context.read(step.instruction->sources()[at], sources[at]);
  for (const unsigned lane : context.lanes) {
    std::array<double, 4> in{};
    for (std::size_t at = 0; at < inputs; ++at)
      in[at] = letters[at] == 'i' ? from_bits<std::int32_t>(sources[at][lane])
                                  : unpack_float(sources[at][lane], real, step);
    Arguments arguments{in[0], in[1], in[2], in[3], real == Type::F32};
    results[0][lane] = encode_result(function.evaluate(arguments), function.signature[0], real, step);
    for (std::size_t at = inputs; at < letters.size(); ++at)
      results[1 + at - inputs][lane] = encode_result(arguments.written[at - inputs], letters[at], real, step);
  }
  for (std::size_t at = inputs; at < letters.size(); ++at) {
    const unsigned bytes = letters[at] == 'I' ? 4 : step.bytes;
    access_memory(context, step, sources[at], {AccessKind::Store, bytes}, [&](const LaneGroup& group) {
      for (const unsigned lane : group.lanes) group.put(lane, 0, bytes, results[1 + at - inputs][lane]);
    });
  }
  if (step.instruction->result_count > 0) context.write(step.instruction->operands[0], results[0]);
}

template <bool is_single>
Handler bind_math(Step& step, const Preset& preset) {
  step.bytes = is_single ? 4 : 8;
  step.demoted = !is_single && !preset.has(Feature::Doubles);
  step.flushes = preset.floats.flushes_denormals;
  if (step.demoted) step.cost.unit = ptx::Unit::Fp32;
  return call_math;
}

std::string operand_letters(std::string_view signature, bool is_single) {
  std::string letters = signature[0] == 'v'   ? ""
                        : signature[0] == 'i' ? "w"
                        : signature[0] == 'l' ? "W"
                        : is_single           ? "F"
                                              : "G";
  for (const char letter : signature.substr(1))
    letters += letter == 'i' ? 'u' : letter != 'r' ? 'm' : is_single ? 'f' : 'g';
  return letters;
}

}  // namespace

std::span<const Operation> math_library() {
  static std::deque<std::string> texts;  // What the forms' views point into.
  static const std::vector<Operation> operations = [] {
    std::vector<Operation> rows;
    for (const MathFunction& function : kMathFunctions)
      for (const bool is_single : {true, false}) {
        const std::string_view name =
            texts.emplace_back("__nv_" + std::string(function.name) + (is_single ? "f" : ""));
        const std::string_view operands = texts.emplace_back(operand_letters(function.signature, is_single));
        const bool writes = function.signature.find_first_of("RI") != std::string_view::npos;
        const auto slots = static_cast<std::uint16_t>(function.slots * (is_single ? 1 : 2));
        const bool branches =
            !is_single || ptx::lists("sin cos tan sincos sqrt", function.name) || slots > 40;
        const Cost cost{is_single ? ptx::Unit::Fp32 : ptx::Unit::Fp64,
                        slots,
                        static_cast<std::uint16_t>(slots * (branches ? 5 : 4) / 6),
                        1,
                        slots,
                        1,
                        branches};
        rows.push_back(
            {{name, writes ? ptx::Kind::Library : ptx::Kind::Compute, operands, "", "",
              "A function of the math library, shown as one step; a GPU runs many instructions for it."},
             is_single ? bind_math<true> : bind_math<false>,
             cost,
             &function});
      }
    return rows;
  }();
  return operations;
}

}  // namespace warpwalk
