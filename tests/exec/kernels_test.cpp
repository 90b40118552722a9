// Whole CUDA kernels, in both builds.
#include <gtest/gtest.h>

#include "tests/support/run_ptx.h"
#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

using Numbers = std::vector<double>;

Result run_kernel(const std::string& code, unsigned threads, unsigned outputs, const Options& options = {}) {
  return run_code("cuda", code,
                  "grid: 1\nblock: " + std::to_string(threads) +
                      "\nargs: {out: {count: " + std::to_string(outputs) + "}}",
                  options);
}

void expect_in_both_builds(const std::string& code, unsigned threads, const Numbers& expected,
                           const std::string& preset = "h100") {
  for (const Build build : {Build::Optimised, Build::Written}) {
    const Result result =
        run_kernel(code, threads, expected.size(), {.preset = preset, .mode = Mode::Cycles, .build = build});
    EXPECT_EQ(result.numbers("out"), expected);
    EXPECT_EQ(result.found(), "");
  }
}

TEST(Calls, RecursionGoesToADifferentDepthInEachLane) {
  expect_in_both_builds(R"(__device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    __global__ void k(int* out) { out[threadIdx.x] = fib(2 * threadIdx.x); })",
                        7, {0, 1, 3, 8, 21, 55, 144});
}

TEST(Calls, LanesMayCallDifferentFunctionsThroughOnePointerAndPassStructs) {
  expect_in_both_builds(R"(struct Pair { char tag; double value; };
    __device__ Pair twice(Pair p) { return {p.tag, 2 * p.value}; }
    __device__ Pair tagged(Pair p) { return {1, p.value + p.tag}; }
    __device__ Pair (*table[2])(Pair) = {twice, tagged};
    __global__ void k(double* out) { out[threadIdx.x] = table[threadIdx.x % 2]({100, 0.5 + threadIdx.x}).value; })",
                        4, {1, 101.5, 5, 103.5});
}

TEST(Calls, EndlessRecursionIsAFinding) {
  EXPECT_EQ(
      run_kernel(
          "__device__ int f(int n) { return f(n + 1) + 1; }\n__global__ void k(int* out) { *out = f(0); }", 1,
          1, {.build = Build::Written})
          .found(),
      "stack_overflow 1");
}

TEST(Divergence, LanesMeetAgainAfterAnIfFromWhichOthersReturned) {
  const Result result = run_kernel(R"(__global__ void k(unsigned* out) {
      if (threadIdx.x % 2) { if (threadIdx.x == 3) return; out[1] = 1; }
      out[0] = __activemask(); })",
                                   8, 2, {.build = Build::Written});
  EXPECT_EQ(result.numbers("out")[0], 0xf7);
  EXPECT_EQ(result.count(Counter::DivergentBranches), 2);
}

TEST(Divergence, ASpinLockNeedsIndependentThreadScheduling) {
  const std::string code = R"(__global__ void k(int* out) {
      while (atomicCAS(out, 0, 1) != 0) {}
      __threadfence(); ++*(volatile int*)&out[1]; __threadfence();
      atomicExch(out, 0); })";
  expect_in_both_builds(code, 70, {0, 70}, "v100");
  for (const Mode mode : {Mode::Values, Mode::Cycles}) {
    const Result result =
        run_kernel(code, 70, 2, {.preset = "gtx1080", .mode = mode, .build = Build::Written});
    ASSERT_EQ(result.found(), "deadlock 2 3");
    EXPECT_NE(result.findings[0].fix.find("lockstep"), std::string::npos);
  }
}

TEST(WarpWidth, ComesFromThePreset) {
  const std::string code = R"(__global__ void k(int* out) {
      int v = 1;
      for (int gap = warpSize / 2; gap > 0; gap /= 2) v += __shfl_down_sync(0xffffffff, v, gap);
      int quarter = __shfl_sync(0xffffffff, threadIdx.x, 0, 16);
      if (threadIdx.x == 0) out[0] = v;
      if (threadIdx.x == 63) out[1] = quarter; })";
  expect_in_both_builds(code, 64, {32, 48}, "h100");
  expect_in_both_builds(code, 64, {64, 48}, "mi300x");
}

TEST(WarpWidth, FormsWithoutAMaskTakeWhicheverLanesAreActive) {
  const auto words = words_of(run_ptx(
      ptx_kernel(
          R"(setp.lt.u32 %p0, %t, 4; @!%p0 exit; vote.ballot.b32 %r2, %p0; shfl.bfly.b32 %r3, %t, 1, 31;
                                                    add.u32 %r2, %r2, %r3; barrier.arrive 1, 32; st.u32 [%mine], %r2;)"),
      {.words = 4}));
  EXPECT_EQ(words, (std::vector<std::uint32_t>{16, 15, 18, 17}));
}

TEST(Library, PrintfFormatsAsCDoesAndLeavesUnknownConversionsAlone) {
  const Result result = run_kernel(R"(__global__ void k(int* out) {
      printf("%d|%-4u|%05.1f|%s|%c|%llx|%*d|%%|%n\n", -(int)threadIdx.x, 7u, 2.25, "hi", 'x', 1ull << 40, 3, 9, out); })",
                                   2, 1);
  EXPECT_EQ(*result.run.device().output,
            "0|7   |002.2|hi|x|10000000000|  9|%|%n\n-1|7   |002.2|hi|x|10000000000|  9|%|%n\n");
}

TEST(Library, AFailedAssertOrATrapEndsOnlyItsThread) {
  const Result result = run_kernel(
      "__global__ void k(int* out) {\n assert(threadIdx.x != 1);\n if (threadIdx.x == 2) __trap();\n "
      "out[threadIdx.x] = 5; }",
      4, 4, {.build = Build::Written});
  EXPECT_EQ(result.found(), "assertion 2; trap 3");
  EXPECT_EQ(result.findings[0].message, "Thread 1 of block 0 fails the assertion `threadIdx.x != 1`.");
  EXPECT_EQ(result.numbers("out"), (Numbers{5, 0, 0, 5}));
}

TEST(Library, TheHeapIsBoundsCheckedToo) {
  const Result result = run_kernel(
      "__global__ void k(int* out) { int* p = (int*)malloc(8);\n p[1] = 4; *out = p[1];\n free(p);\n p[0] = "
      "1; }",
      1, 1, {.build = Build::Written});
  EXPECT_EQ(result.numbers("out"), Numbers{4});
  EXPECT_EQ(result.found(), "out_of_bounds 4");
}

TEST(Features, AMissingOneIsRefusedAtItsLineWithTheFirstChipThatHadIt) {
  const struct {
    const char *statement, *lacks, *has;
  } cases[] = {{"atomicAdd(out, 1);", "g80", "g92"},
               {"__shared__ int s; s = 0; atomicAdd(&s, 1); *out = s;", "g92", "gt218"},
               {"*out = __shfl_sync(1, *out, 0);", "c2050", "k20x"},
               {"*out = *out * 0.1;", "m1", "gt200"}};
  for (const auto& c : cases) {
    const std::string code = std::string("__global__ void k(int* out) {\n") + c.statement + "}";
    const std::string message =
        refusal_of([&] { run_kernel(code, 1, 1, {.preset = c.lacks, .build = Build::Written}); });
    EXPECT_NE(message.find(":2: "), std::string::npos) << message;
    EXPECT_NE(message.find("first"), std::string::npos) << message;
    EXPECT_EQ(refusal_of([&] { run_kernel(code, 1, 1, {.preset = c.has, .build = Build::Written}); }), "");
  }
}

TEST(Features, DoublesAreDemotedBeforeComputeCapability13) {
  const std::string code = "__global__ void k(double* out) { out[0] = (out[0] + 1) / 3; }";
  const Result old = run_kernel(code, 1, 1, {.preset = "g80"});
  EXPECT_EQ(old.numbers("out"), Numbers{1.0F / 3});
  EXPECT_EQ(old.run.notes().at(0).kind, "demoted");
  EXPECT_EQ(run_kernel(code, 1, 1, {.preset = "gt200"}).numbers("out"), Numbers{1.0 / 3});
}

}  // namespace
}  // namespace warpwalk::test
