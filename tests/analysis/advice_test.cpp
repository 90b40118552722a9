// What is said about a kernel's speed.
#include <gtest/gtest.h>

#include <map>

#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

TEST(Advice, NamesTheLineAndItsMeasuredCost) {
  const Result result = run_code("cuda", R"(__global__ void k(float* out) {
      __shared__ float tile[32][32];
      tile[threadIdx.x][0] = 1;
      float v = out[8 * threadIdx.x];
      if (threadIdx.x % 2)
        for (int k = 0; k < 9; ++k) v = v * v + k;
      out[threadIdx.x] = v; })",
                                 "grid: 40\nblock: 32\nargs: {out: {count: 256}}",
                                 {.preset = "toy", .mode = Mode::Cycles, .build = Build::Written});
  std::map<std::string, Finding> notes;
  for (const Finding& note : result.run.notes()) notes[note.kind] = note;
  EXPECT_EQ(notes["bank_conflict"].message,
            "Shared memory takes 1280 passes on line 3, where 40 would do without bank conflicts.");
  EXPECT_EQ(notes["uncoalesced"].message,
            "The loads on line 4 take 32 transactions for each request, and only 12% of the bytes that "
            "travel are used.");
  EXPECT_EQ(notes["divergence"].lines, std::vector{5});
  EXPECT_TRUE(notes["low_occupancy"].message.starts_with(
      "Each SM holds 3 of its 32 warps, for want of block slots."));
  EXPECT_TRUE(result.run.bottleneck()->message.starts_with("The main bottleneck is line "));
}

}  // namespace
}  // namespace warpwalk::test
