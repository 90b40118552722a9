// Every function of the math library against a table.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "core/base/text.h"
#include "core/exec/operations.h"
#include "tests/support/run_ptx.h"

namespace warpwalk::test {
namespace {

struct KnownValue {
  const char* function;
  std::vector<double> arguments;
  double result;
};

// From the tables of Abramowitz and Stegun, or exact.
// clang-format off
const KnownValue kKnownValues[] = {
    {"sin", {1}, 0.8414709848}, {"cos", {1}, 0.5403023059}, {"tan", {1}, 1.5574077247}, {"sinpi", {100.25}, 0.7071067812},
    {"cospi", {3}, -1}, {"asin", {0.5}, 0.5235987756}, {"acos", {0.5}, 1.0471975512}, {"atan", {1}, 0.7853981634},
    {"atan2", {1, -1}, 2.3561944902}, {"sinh", {1}, 1.1752011936}, {"cosh", {1}, 1.5430806348}, {"tanh", {1}, 0.7615941560},
    {"asinh", {1}, 0.8813735870}, {"acosh", {2}, 1.3169578969}, {"atanh", {0.5}, 0.5493061443}, {"exp", {1}, 2.7182818285},
    {"exp2", {0.5}, 1.4142135624}, {"exp10", {0.5}, 3.1622776602}, {"expm1", {1}, 1.7182818285}, {"log", {2}, 0.6931471806},
    {"log2", {10}, 3.3219280949}, {"log10", {2}, 0.3010299957}, {"log1p", {1}, 0.6931471806}, {"logb", {10}, 3},
    {"ilogb", {0.3}, -2}, {"pow", {2, 1.5}, 2.8284271247}, {"powi", {2, -3}, 0.125}, {"sqrt", {2}, 1.4142135624},
    {"rsqrt", {16}, 0.25}, {"cbrt", {-27}, -3}, {"rcbrt", {8}, 0.5}, {"hypot", {3, 4}, 5}, {"rhypot", {3, 4}, 0.2},
    {"norm3d", {2, 3, 6}, 7}, {"rnorm3d", {1, 2, 2}, 0.3333333333}, {"norm4d", {1, 2, 2, 4}, 5}, {"rnorm4d", {1, 2, 2, 4}, 0.2},
    {"erf", {1}, 0.8427007929}, {"erfc", {2}, 0.004677734981}, {"erfcx", {1}, 0.4275835762}, {"erfinv", {0.25}, 0.2253120550},
    {"erfinv", {-0.5}, -0.4769362762}, {"erfcinv", {0.004677734981}, 2}, {"normcdf", {1}, 0.8413447461},
    {"normcdfinv", {0.975}, 1.9599639845}, {"tgamma", {5}, 24}, {"lgamma", {0.5}, 0.5723649429}, {"j0", {1}, 0.7651976866},
    {"j1", {1}, 0.4400505857}, {"jn", {2, 1}, 0.1149034849}, {"y0", {1}, 0.0882569642}, {"y1", {1}, -0.7812128213},
    {"yn", {2, 1}, -1.6506826068}, {"fmod", {7.5, 2}, 1.5}, {"remainder", {7.5, 2}, -0.5}, {"ldexp", {3, 4}, 48},
    {"scalbn", {3, -1}, 1.5}, {"fdim", {5, 3}, 2}, {"nextafter", {4, 4}, 4}, {"round", {-2.5}, -3}, {"llround", {2.5}, 3},
    {"llrint", {2.5}, 2}, {"fast_sin", {1}, 0.8414709848}, {"fast_cos", {1}, 0.5403023059}, {"fast_tan", {1}, 1.5574077247},
    {"fast_exp", {1}, 2.7182818285}, {"fast_exp10", {2}, 100}, {"fast_log", {2}, 0.6931471806}, {"fast_log2", {8}, 3},
    {"fast_log10", {100}, 2}, {"fast_pow", {2, 3}, 8},
    // These add what they write through their pointers to their result.
    {"sincos", {1}, 1.3817732907}, {"fast_sincos", {1}, 1.3817732907}, {"sincospi", {0.25}, 1.4142135624},
    {"modf", {2.75}, 2.75}, {"frexp", {12}, 4.75}, {"remquo", {7.5, 2}, 3.5},
};
// clang-format on

double call_library(const KnownValue& known, bool is_single) {
  const std::string name = fmt::format("__nv_{}{}", known.function, is_single ? "f" : "");
  const std::string_view real = is_single ? "f32" : "f64";
  std::string operands, after = "mov.f64 %d0, 0.0; ";
  const auto add_to_total = [&](std::string_view type, std::string_view from) {
    after += type == "f64" ? fmt::format("mov.b64 %d2, {}; ", from)
                           : fmt::format("cvt.rn.f64.{} %d2, {}; ", type, from);
    after += "add.f64 %d0, %d0, %d2; ";
  };
  unsigned argument = 0, pointer = 0;
  for (const char letter : find_form(name, "")->operands) {
    operands += operands.empty() ? "" : ", ";
    if (letter == 'm') {
      const std::string_view type = contains(name, "frexp") || contains(name, "remquo") ? "s32" : real;
      operands += fmt::format("%d{}", 6 + pointer);
      after += fmt::format("ld.{} {}, [%d{}]; ", type, type == "f64" ? "%d3" : "%r3", 6 + pointer++);
      add_to_total(type, type == "f64" ? "%d3" : "%r3");
    } else if (letter == 'u' || letter == 'f' || letter == 'g') {
      operands += letter == 'u' ? fmt::format("{}", known.arguments[argument++])
                                : fmt::format("{:.15f}", known.arguments[argument++]);
    } else {
      operands += letter == 'G' || letter == 'W' ? "%d1" : "%r1";
      add_to_total(letter == 'w' ? "s32" : letter == 'W' ? "s64" : real, operands);
    }
  }
  const std::vector<std::uint32_t> words = words_of(run_ptx(
      ptx_kernel(fmt::format("add.u64 %d6, %out, 8; add.u64 %d7, %out, 16; {} {}; {} st.f64 [%out], %d0;",
                             name, operands, after)),
      {.block = {1}}));
  return std::bit_cast<double>(std::uint64_t{words[1]} << 32 | words[0]);
}

TEST(MathLibrary, EveryFunctionGivesItsTabulatedValue) {
  std::set<std::string> tested;
  for (const KnownValue& known : kKnownValues) {
    EXPECT_NEAR(call_library(known, true), known.result, 5e-7 * std::fabs(known.result)) << known.function;
    EXPECT_NEAR(call_library(known, false), known.result, 2e-9 * std::fabs(known.result)) << known.function;
    tested.insert(known.function);
  }
  EXPECT_EQ(2 * tested.size(), math_library().size());
}

}  // namespace
}  // namespace warpwalk::test
