#include "core/lesson/formula.h"

#include <rapidcheck.h>

#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

Quantity read_x(const std::string& name, std::span<const Quantity>, const KnobSettings& changes) {
  if (name != "x") throw InputError({}, "no " + name);
  return changes.contains("x") ? quantity_from(changes.at("x")) : 3.0;
}

std::string shown(const std::string& text, Digits digits = Digits::Grouped) {
  return fill_in({text, {"a.yaml", 10}}, read_x, digits);
}

TEST(Formula, WorksOutArithmeticChoicesAndOtherRuns) {
  const std::pair<const char*, const char*> cases[] = {{"1 + 2 * x - 8 / 4", "5"},
                                                       {"10 - 4 - x", "3"},
                                                       {"-x * -(1 + 1)", "6"},
                                                       {"17 % 5 + 1e-1", "2.1"},
                                                       {"ceil(1000 / 256) * 256 - 1000", "24"},
                                                       {"x > 2 and not x >= 4 or missing", "1"},
                                                       {"if(x == 3, 'three, (yes)', 1 / 0)", "three, (yes)"},
                                                       {"with(x = x + 1, x * with(x = 10, x)) + x", "43"},
                                                       {"with(x = 'word', x == 'word')", "1"},
                                                       {"count(x, 'pass')", "3 passes"},
                                                       {"percent(1 / 4)", "25%"},
                                                       {"1024 * 1024", "1,048,576"},
                                                       {"2 / 3", "0.667"},
                                                       {"1234.56", "1,235"},
                                                       {"digits(0.1 + 0.2, 17)", "0.30000000000000004"}};
  for (const auto& [formula, value] : cases)
    EXPECT_EQ(shown(std::string("$(") + formula + ")"), value) << formula;
}

TEST(Formula, NumbersSuitWhereTheyStand) {
  EXPECT_EQ(shown("$(4096) in `a[$(4096)]`, for $$(5) or $5"), "4,096 in `a[4096]`, for $(5) or $5");
  EXPECT_EQ(shown("$(4096) $(1 / 3)", Digits::Rounded), "4096 0.333");
  EXPECT_EQ(shown("$(4096) $(1 / 8)", Digits::Exact), "4096 0.125");
}

TEST(Formula, MistakesNameTheirLineAndCause) {
  const std::pair<std::string, const char*> cases[] = {{"one\ntwo $(y)", "a.yaml:11: in `y`: no y"},
                                                       {"$(1 / (x - 3))", "divides by zero"},
                                                       {"$(1 +)", "is missing"},
                                                       {"$(x 2)", "`2` is not expected"},
                                                       {"$(1", "never closed"},
                                                       {"$('a' + 1)", "`a` is not a number"},
                                                       {"$(min(1))", "takes 2 values"},
                                                       {"$(bytes(-1))", "cannot be a count"},
                                                       {"$(" + std::string(5000, '-') + "1)", "too deeply"}};
  for (const auto& [text, cause] : cases) EXPECT_TRUE(test::refuses([&] { shown(text); }, cause));
}

TEST(Formula, AnyTextGivesAValueOrAnInputError) {
  const std::vector<std::string> pieces{
      "x", "1", "2.5", "(",     ")",    ",",     "'",      "+",     "-",     "/",       "%",  "==", "=",
      "<", " ", "if(", "with(", "not ", " and ", "count(", "time(", "log2(", "digits(", "$(", "1e"};
  EXPECT_TRUE(rc::check([&] {
    std::string text = "$(";
    for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
      text += piece;
    try {
      RC_ASSERT(shown(text + ")").size() < 4096U);
    } catch (const InputError& error) {
      RC_ASSERT(error.diagnostics().front().place.line == 10);
    }
  }));
}

}  // namespace
}  // namespace warpwalk
