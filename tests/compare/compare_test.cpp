// Comparisons, from a kernel's source to the tables and the sentences.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/compare/reasons.h"
#include "core/compare/tables.h"
#include "tests/compare/samples.h"

namespace warpwalk {
namespace {

std::vector<TrialResult> compared(const std::vector<Scene>& scenes, const Texts& ids) {
  return run_trials(cross_trials(scenes, presets_named(ids)));
}

Texts row_named(const std::vector<TableRow>& rows, const std::string& label) {
  Texts texts;
  for (const TableRow& row : rows)
    if (row.label == label)
      for (const TableCell& cell : row.cells) texts.push_back((cell.estimate ? "~" : "") + cell.text);
  return texts;
}

Reason reason_on(const std::vector<TrialResult>& results, const std::string& topic) {
  const std::vector<Reason> reasons = explain_differences(results);
  const auto found = std::ranges::find(reasons, topic, &Reason::topic);
  return found == reasons.end() ? Reason{} : *found;
}

TEST(Compare, FloatsOffByOneTake32And3And2Transactions) {
  const auto results = compared({copy_scene("copy", 1, 1)}, {"g80", "gt200", "c2050"});
  EXPECT_EQ(row_named(result_rows(results), "Transactions for each load"), (Texts{"32", "3", "2"}));
  const Reason reason = reason_on(results, "loads");
  EXPECT_EQ(reason.fact,
            "A warp's load takes 32 transactions on the GeForce 8800 GTX, 3 on the GeForce GTX 275 and 2 on "
            "the Tesla C2050.");
  for (const char* rule : {"aligned run of words in order", "in any order", "128-byte line"})
    EXPECT_NE(reason.cause.find(rule), std::string::npos) << reason.cause;
  EXPECT_DOUBLE_EQ(results[0].seconds(), static_cast<double>(results[0].cycles) / 1350e6);
}

TEST(Compare, TwoKernelsOnOneGpuDifferByTheirAddresses) {
  EXPECT_EQ(
      reason_on(compared({copy_scene("copy", 0, 1), copy_scene("copy", 0, 8)}, {"h100"}), "loads").text(),
      "A warp's load takes 32 transactions in `copy8.yaml` and 4 in `copy1.yaml`. The lanes' addresses are "
      "further apart in "
      "`copy8.yaml`, most of all on line 3, so it uses 12.5% of the bytes that it moves, against 100%.");
  EXPECT_EQ(
      reason_on(compared({copy_scene("staged", 0, 1), copy_scene("staged", 0, 32)}, {"h100"}), "banks").fact,
      "A shared store takes 32 passes in `staged32.yaml` and 1 in `staged1.yaml`.");
  EXPECT_EQ(explain_differences(compared({copy_scene("copy", 0, 1)}, {"c2050", "m2050"})).back().topic,
            "alike");
}

TEST(Compare, AGpuThatCannotRunTheKernelSaysWhyAndTheRestGoOn) {
  const auto results = compared({copy_scene("staged", 0, 1)}, {"c2050", "k20x"});
  EXPECT_TRUE(results[1].ran());
  EXPECT_EQ(row_named(result_rows(results), "Time").at(0), "cannot run");
  EXPECT_NE(reason_on(results, "refused").cause.find("no warp shuffles"), std::string::npos);
  EXPECT_NE(results[0].report.text().find("\"error\""), std::string::npos);
}

TEST(Compare, TimesWithinTheModelsErrorSaySo) {
  const auto doubts = [](std::uint64_t other_cycles) {
    std::vector<TrialResult> results(2);
    for (TrialResult& result : results) {
      result.preset = std::make_shared<Preset>(load_preset("h100"));
      result.mode = Mode::Cycles;
      result.cycles = &result == results.data() ? 1000 : other_cycles;
    }
    return std::ranges::count(explain_differences(results), "model_error", &Reason::topic);
  };
  EXPECT_EQ(doubts(1120), 1);
  EXPECT_EQ(doubts(2000), 0);
}

TEST(Compare, SpecificationsMarkEstimates) {
  const auto presets = presets_named({"g80", "c2050"});
  const auto rows = specification_rows(std::vector{&presets[0], &presets[1]});
  EXPECT_EQ(row_named(rows, "Transistors"), (Texts{"681 million", "3 billion"}));
  EXPECT_EQ(row_named(rows, "Year"), (Texts{"2006", "~2010"}));
  EXPECT_EQ(row_named(rows, "Double precision"), (Texts{"no", "yes"}));
  EXPECT_EQ(row_named(rows, "Warp shuffles"), Texts{});
}

TEST(Measures, RoundUpIntoTheNextUnitAndSurviveHugeValues) {
  EXPECT_EQ(format_measure(Measure::Seconds, 0.99999e-3), "1 ms");
  EXPECT_EQ(format_measure(Measure::Number, 1e30), "1e+30");
}

}  // namespace
}  // namespace warpwalk
