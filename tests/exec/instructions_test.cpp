// Every instruction against results that Warpwalk did not compute: an H100's, or a table of functions.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <sstream>

#include "core/base/text_file.h"
#include "core/exec/operations.h"
#include "tests/support/hash.h"
#include "tests/support/run_ptx.h"
#include "tests/support/run_scene.h"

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
      const std::string_view type =
          name.find("frexp") != name.npos || name.find("remquo") != name.npos ? "s32" : real;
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

// Each row of the tables with each type that it takes, until a case has run it.
class Untested {
 public:
  Untested() {
    for (const Operation* operation : all_operations()) {
      if (operation->name.starts_with("__nv_")) continue;  // See MathLibrary below.
      std::istringstream types{std::string(operation->types.empty() ? "-" : operation->types)};
      for (std::string type; types >> type;) left_.emplace(operation, ptx::type_named(type));
    }
  }
  void cross_off(const warpwalk::Run& run) {
    const std::vector<ptx::Instruction>& instructions = run.plan().program().instructions;
    for (const ptx::Instruction& instruction : instructions)
      left_.erase({instruction.form, instruction.type});
  }
  [[nodiscard]] std::string list() const {
    std::string text;
    for (const auto& [form, type] : left_)
      text += fmt::format("{}.{} ", form->name, ptx::kTypeNames[static_cast<unsigned>(type)]);
    return text;
  }

 private:
  std::set<std::pair<const ptx::Form*, ptx::Type>> left_;
};

void run_recorded_cases(Untested& untested) {
  const std::string harness = read_text_file("tests/data/instructions/harness.ptx");
  std::istringstream cases(read_text_file("tests/data/instructions/cases.txt"));
  for (std::string line; std::getline(cases, line);) {
    const std::string ptx = std::string(harness).replace(harness.find("// CASE"), 7, line.substr(9));
    const warpwalk::Run run = run_ptx(ptx, {.preset = "h100",
                                            .block = {256},
                                            .words = 2048,
                                            .options = {Mode::Values},
                                            .build = Build::Optimised});
    const std::vector<std::uint32_t> words = words_of(run);
    EXPECT_EQ(fnv1a(std::as_bytes(std::span(words))), line.substr(0, 8)) << line;
    EXPECT_TRUE(run.findings().empty()) << line;
    untested.cross_off(run);
  }
}

// What a card cannot settle: approximations, older and wider forms, and what needs a scene. See the file.
void run_reasoned_cases(Untested& untested) {
  std::istringstream cases(read_text_file("tests/data/instructions/reasoned.txt"));
  for (std::string line; std::getline(cases, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::string wanted = line.substr(0, line.find(' '));
    const Result result =
        run_code("ptx",
                 ".func (.param .b32 seven) f() { st.param.b32 [seven], 7; ret; } .global .b8 text[4] = "
                 "{104, 105, 10, 0};\n"
                 ".entry k(.param .u64 out, .param .u64 tiles, .param .u64 image) { .reg .b16 %h; .reg .b32 "
                 "%t, %r, %x<9>, %y<9>, %z<9>; "
                 ".reg .b64 %out, %tiles, %image, %d; .reg .pred %p; .local .b32 own[2]; mov.u32 %t, %tid.x; "
                 "ld.param.u64 %out, [out]; "
                 "ld.param.u64 %tiles, [tiles]; ld.param.u64 %image, [image]; " +
                     line.substr(wanted.size()) + " mad.wide.u32 %out, %t, 4, %out; st.u32 [%out], %r; }",
                 "grid: 1\nblock: 32\nargs: {out: {type: u32, count: 32}, tiles: {type: u32, count: 256}, "
                 "image: {type: f32, texture: [4, 2], fill: iota}}");
    const std::uint32_t last = result.values<std::uint32_t>("out").back();
    if (wanted.starts_with('!'))
      EXPECT_EQ(result.found(), wanted.substr(1) + " 2") << line;
    else if (wanted.find('.') != wanted.npos)
      EXPECT_NEAR(std::bit_cast<float>(last), std::stod(wanted), 2e-7) << line;
    else
      EXPECT_EQ(last, std::stoul(wanted, nullptr, 0)) << line;
    EXPECT_EQ(result.findings.empty(), !wanted.starts_with('!')) << line;
    untested.cross_off(result.run);
  }
}

TEST(Instructions, GiveTheBitsThatAnH100GaveAndEachRowAndTypeHasACase) {
  Untested untested;
  run_recorded_cases(untested);
  run_reasoned_cases(untested);
  EXPECT_EQ(untested.list(), "");
  for (const Operation* operation : all_operations())
    EXPECT_TRUE(operation->description.ends_with('.')) << operation->name;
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

TEST(OldFloats, ComputeCapabilityOneFlushesDenormalsAndTruncatesTheProduct) {
  // The least normal float halved, then (1 + e)(1 + e) - (1 + 2e), which only a fused operation sees as e
  // squared.
  const std::string kernel =
      ptx_kernel(R"(mul.f32 %r2, 0f00800000, 0.5; fma.rn.f32 %r3, 0f3F800001, 0f3F800001, 0fBF800002;
                                           st.v2.f32 [%out], {%r2, %r3};)");
  const auto results_on = [&](const char* preset) {
    return words_of(run_ptx(kernel, {.preset = preset, .block = {1}, .words = 2}));
  };
  EXPECT_EQ(results_on("gt200"), (std::vector<std::uint32_t>{0, 0}));
  EXPECT_EQ(results_on("c2050"),
            (std::vector<std::uint32_t>{0x00400000, std::bit_cast<std::uint32_t>(0x1p-46F)}));
}

}  // namespace
}  // namespace warpwalk::test
