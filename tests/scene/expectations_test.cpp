// A run held against its scene's `expect`.
#include <gtest/gtest.h>

#include "tests/scene/samples.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

TEST(Expectations, SayWhatWasMissed) {
  const test::Result result =
      test::run_yaml(kTwice +
                     "args: {data: [1, 2, 3, 4]}\n"
                     "expect: {buffers: {data: [2, 4, 7, 9]}, at_most: {global_load_requests: 0}}");
  EXPECT_FALSE(result.passed());
  EXPECT_EQ(result.verdicts.at(0).message, "`data[2]` is 6, not 7; 2 of 4 values differ.");
  EXPECT_EQ(result.verdicts.at(1).message, "`global_load_requests` is 1, over the ceiling of 0.");
}

TEST(Expectations, ExpectingNoFindingsRunsTheCheck) {
  const std::string racy = "__global__ void k(int* sum) { *sum += threadIdx.x; }",
                    launch = "grid: 1\nblock: 64\nargs: {sum: {count: 1}}\n";
  EXPECT_TRUE(test::run_code("cuda", racy, launch).passed());
  EXPECT_TRUE(test::run_code("cuda", racy, launch + "expect: {findings: none}").found().starts_with("race"));
}

}  // namespace
}  // namespace warpwalk
