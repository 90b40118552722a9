// Comparisons and sweeps, from a kernel's source to the sentences.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/os.h"
#include "core/base/tabular.h"
#include "core/compare/reasons.h"
#include "core/compare/sweep.h"
#include "core/compare/tables.h"
#include "core/compare/what_if.h"
#include "core/preset/load.h"
#include "core/scene/scene_reader.h"

namespace warpwalk {
namespace {

using Texts = std::vector<std::string>;
using Values = std::vector<std::optional<double>>;

Scene copy_scene(const std::string& kernel, int offset, int stride) {
  return parse_scene(R"(language: cuda
code: |
  __global__ void copy(float* out, const float* in, int offset, int stride) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride + offset];
  }
  __global__ void staged(float* out, const float* in, int offset, int stride) {
    __shared__ float tile[2048];
    tile[threadIdx.x * stride] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = __shfl_down_sync(~0u, tile[offset], 1);
  }
grid: 2
block: 64
kernel: )" + kernel + "\nargs: {out: {count: 128}, in: {count: 4200}, offset: " +
                         std::to_string(offset) + ", stride: " + std::to_string(stride) + "}",
                     kernel + std::to_string(stride) + ".yaml");
}

std::vector<Preset> presets_named(const Texts& ids) {
  std::vector<Preset> presets;
  for (const std::string& id : ids) presets.push_back(load_preset(id));
  return presets;
}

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
  EXPECT_EQ(explain_differences(compared({copy_scene("copy", 0, 1)}, {"c2050", "m2050"})).at(0).topic,
            "alike");
}

TEST(Compare, AGpuThatCannotRunTheKernelSaysWhyAndTheRestGoOn) {
  const auto results = compared({copy_scene("staged", 0, 1)}, {"c2050", "k20x"});
  EXPECT_TRUE(results[1].ran());
  EXPECT_EQ(row_named(result_rows(results), "Time").at(0), "cannot run");
  EXPECT_NE(reason_on(results, "refused").cause.find("no warp shuffles"), std::string::npos);
  EXPECT_NE(results[0].report.text().find("\"error\""), std::string::npos);
}

TEST(Compare, SpecificationsMarkEstimates) {
  const auto presets = presets_named({"g80", "c2050"});
  const auto rows = specification_rows(std::vector{&presets[0], &presets[1]});
  EXPECT_EQ(row_named(rows, "Transistors"), (Texts{"681 million", "3 billion"}));
  EXPECT_EQ(row_named(rows, "Year"), (Texts{"2006", "~2010"}));
  EXPECT_EQ(row_named(rows, "Double precision"), (Texts{"no", "yes"}));
  EXPECT_EQ(row_named(rows, "Warp shuffles"), Texts{});
}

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

// What the validation lets through, the model must run.
TEST(WhatIf, EveryFieldAtEitherEndOfItsRangeRunsOrIsRefusedInWords) {
  const Scene scene = parse_scene(R"(language: cuda
code: |
  __constant__ float scale = 2;
  __global__ void all(float* out, const float* in, int* total) {
    __shared__ float tile[64];
    int i = blockIdx.x * 64 + threadIdx.x;
    tile[threadIdx.x] = in[i * 3] + __ldg(in + i);
    __syncthreads();
    out[i] = sqrtf(tile[63 - threadIdx.x]) * scale * 0.1;
    atomicAdd(total, 1);
  }
grid: 5
block: 64
args: {out: {count: 320}, in: {count: 960, fill: 2}, total: {count: 1}}
expect: {buffers: {total: 320}})",
                                  "all.yaml");
  std::vector<Trial> trials;
  for (const Field& field : preset_fields()) {
    if (!field.is_numeric() || !field.affects_runs()) continue;
    const Sweep sweep{field_knob(field), {field.least, std::max(field.most, 1.0)}, presets_named({"toy"})};
    for (Trial& trial : sweep.trials(scene))
      trials.push_back({std::string(field.path) + " " + trial.label, scene, trial.preset, trial.refusal});
  }
  std::size_t ran = 0;
  for (const TrialResult& result : run_trials(trials)) {
    ran += result.ran() ? 1 : 0;
    EXPECT_TRUE(result.ran() ? result.cycles > 0 && result.cycles < 10'000'000
                             : result.refusal.find(' ') != std::string::npos)
        << result.label;
    EXPECT_EQ(result.failures, Texts{}) << result.label;
  }
  EXPECT_GT(ran, trials.size() * 3 / 4);
}

TEST(WhatIf, TakesAChangeBackWithAllThatFollowedItAndSavesUnderANewName) {
  const std::string folder = testing::TempDir() + "warpwalk-what-if";
  std::filesystem::remove_all(folder);
  setenv("XDG_CONFIG_HOME", folder.c_str(), 1);
  WhatIf what_if(load_preset("h100"), "h100");
  const Field& count = *find_field("multiprocessors");
  what_if.set(count, 2);
  what_if.set(count, 64);
  EXPECT_EQ(what_if.preset()->clusters, 8U);
  EXPECT_EQ(std::ranges::count(what_if.stops(count), 132), 1);
  EXPECT_EQ(what_if.save("../Half an H100!"), "half-an-h100");
  EXPECT_EQ(load_preset("half-an-h100").multiprocessors, 64U);
  for (const char* name : {"half an H100", "H100", "?"})
    EXPECT_THROW(std::ignore = what_if.save(name), InputError) << name;
  what_if.set(count, 132);
  EXPECT_FALSE(what_if.changed());
  std::filesystem::remove_all(folder);
}

TEST(Export, KeepsTextAsText) {
  EXPECT_EQ(csv_row({"=1+1", "-2", "a,\"b\"", ""}), "'=1+1,-2,\"a,\"\"b\"\"\",\n");
  EXPECT_EQ(markdown_row({"a|b <i>", "`<<<a_b>>>`"}), "| a\\|b \\<i\\> | `<<<a_b>>>` |\n");
  EXPECT_EQ(format_measure(Measure::Seconds, 0.99999e-3), "1 ms");
}

}  // namespace
}  // namespace warpwalk
