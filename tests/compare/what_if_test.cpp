// Presets that are changed by hand.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/compare/sweep.h"
#include "core/compare/what_if.h"
#include "tests/compare/samples.h"

namespace warpwalk {
namespace {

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

}  // namespace
}  // namespace warpwalk
