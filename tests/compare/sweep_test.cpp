// Knobs, their values and sweeps over them.
#include <gtest/gtest.h>

#include "core/compare/knob_values.h"
#include "core/compare/sweep.h"
#include "tests/compare/samples.h"

namespace warpwalk {
namespace {

using Values = std::vector<std::optional<double>>;

Values swept(const Scene& scene, const std::string& name, const std::string& values,
             const std::string& metric, unsigned threads = 0) {
  const Knob knob = find_knob(scene, name);
  const Sweep sweep{knob, parse_sweep_values(knob, values, 100), presets_named({"toy"})};
  return sweep.chart(run_trials(sweep.trials(scene), {.threads = threads}), metric_named(metric))
      .series.at(0)
      .values;
}

TEST(Sweep, TurnsAnArgumentTheBlockSizeOrAPresetField) {
  const Scene scene = copy_scene("copy", 0, 1);
  EXPECT_EQ(swept(scene, "stride", "1..64:x2", "transactions_per_load"),
            (Values{4, 8, 16, 32, 32, 32, std::nullopt}));
  EXPECT_EQ(swept(scene, "block", "16,32,128,2048", "global_load_requests"), (Values{8, 4, 4, std::nullopt}));
  EXPECT_EQ(swept(scene, "multiprocessor.warp_width", "4..64", "global_load_requests"),
            (Values{32, 16, 8, 4, 2}));
  const Values cycles = swept(scene, "dram.latency", "100..400:100", "cycles", 1);
  EXPECT_LT(cycles.front(), cycles.back());
  EXPECT_EQ(swept(scene, "dram.latency", "100..400:100", "cycles", 4), cycles);
}

TEST(Sweep, ReadsListsAndRangesAndRefusesTheRest) {
  const Scene scene = copy_scene("copy", 0, 1);
  const auto values = [&](const char* name, const char* text) {
    return parse_sweep_values(find_knob(scene, name), text, 100);
  };
  EXPECT_EQ(values("offset", "8, -1..1,8"), (std::vector<double>{-1, 0, 1, 8}));
  EXPECT_EQ(values("args.offset", "0.1..0.3:0.1"), (std::vector{0.1, 0.2, 0.3}));
  EXPECT_EQ(values("offset", "1e-320..1.5").size(), 2U);
  EXPECT_EQ(values("memory.l1.bytes", "0,1K..3K:1K"), (std::vector<double>{0, 1024, 2048, 3072}));
  EXPECT_EQ(values("preset.coalescing.kind", "strict,segments"), (std::vector<double>{0, 2}));
  for (const char* text :
       {"", "a", "1,", "4..1", "1..4:0", "1..4:x1", "0..4:x2", "1..1e9", "0", "1.5", "inf", "1.."})
    EXPECT_THROW(values("block", text), InputError) << text;
  for (const char* name : {"strid", "out", "name"}) EXPECT_THROW(find_knob(scene, name), InputError) << name;
}

TEST(Sweep, StopsWhenAsked) {
  const std::atomic<bool> stop = true;
  const auto trials = cross_trials(std::vector{copy_scene("copy", 0, 1)}, presets_named({"toy"}));
  EXPECT_EQ(run_trials(trials, {.stop = &stop}).at(0).refusal, "it was stopped");
}

TEST(Sweep, SuggestsValuesAroundThePresentOne) {
  const Scene scene = copy_scene("copy", 0, 1);
  const auto suggested = [&](const char* name) {
    return suggested_values(find_knob(scene, name), scene, load_preset("g80"));
  };
  EXPECT_EQ(suggested("stride"), (std::vector<double>{1, 2, 4, 8, 16, 32}));
  EXPECT_EQ(suggested("offset"), (std::vector<double>{0, 1, 2, 4, 8, 16}));
  EXPECT_EQ(suggested("block"), (std::vector<double>{4, 8, 16, 32, 64, 128, 256, 512}));
  EXPECT_EQ(suggested("coalescing.kind"), (std::vector<double>{0, 1, 2}));
}

}  // namespace
}  // namespace warpwalk
