// A finding names the real cause, and its fix fits the mistake.
#include <gtest/gtest.h>

#include "core/base/text.h"
#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

struct Case {
  std::string body, kind, words;  // No kind means no finding.
  std::string launch = "grid: 1\nblock: 64";
};

void expect_cases(const std::string& language, const std::string& opening, const std::vector<Case>& cases,
                  const std::string& preset = "h100") {
  for (const Case& each : cases)
    for (const Mode mode : {Mode::Values, Mode::Cycles}) {
      const Result result =
          run_code(language, opening + "\n" + each.body + " }", each.launch + "\nargs: {out: {count: 256}}",
                   {.preset = preset, .mode = mode, .check = true});
      const std::string text =
          result.findings.empty() ? "" : result.findings[0].message + " " + result.findings[0].fix;
      EXPECT_EQ(result.findings.empty() ? "" : result.findings[0].kind, each.kind) << each.body << "\n"
                                                                                   << text;
      EXPECT_TRUE(contains(text, each.words)) << each.body << "\n" << text;
    }
}

const std::string kCuda =
    "#define ASM(text) asm volatile(text ::: \"memory\")\n__global__ void k(int* out) { __shared__ volatile "
    "int s[128]; int t = threadIdx.x;";

TEST(Causes, TheFixForARaceFitsItsShapeAndItsReach) {
  expect_cases("cuda", kCuda,
               {{"s[t] = 1; __syncthreads(); if (t < 32) for (int d = 32; d > 0; d /= 2) s[t] += s[t + d];",
                 "race", "`__syncwarp()`"},
                {"s[t] = 1; __syncthreads(); for (int d = 64; d > 0; d /= 2) if (t < d) s[t] += s[t + d];",
                 "race", "`__syncthreads()`", "grid: 1\nblock: 128"},
                {"out[0] += t;", "race", "`atomicAdd`"},
                {"int v = out[t % 4];\nout[t % 4] = v + 1;", "race", "`atomicAdd`"},
                {"int i = blockIdx.x * 64 + t; out[i] = out[i + 1];", "race", "does not reach across blocks",
                 "grid: 2\nblock: 64"},
                {"out[blockIdx.x * 64 + t] = 1; __syncthreads();\nout[128 + blockIdx.x * 64 + t] = out[t];",
                 "race", "does not reach across blocks", "grid: 2\nblock: 64"}});
}

TEST(Causes, AnIndexThatWrapsIsSaidToOverflow) {
  expect_cases("cuda", kCuda,
               {{"out[t] = out[threadIdx.x - 1u + 0 * t];", "out_of_bounds", "-1 as an unsigned number",
                 "grid: 1\nblock: 1"},
                {"int at = (t + 45000) * 50000; out[at] = 1;", "out_of_bounds", "overflowed its 32-bit type"},
                {"signed char at = t + 100; out[at] = 1;", "out_of_bounds",
                 "overflowed its 8-bit type: it should be 128"},
                {"out[t - 1] = 1;", "out_of_bounds", "before the start"}});
}

TEST(Causes, ABarrierOrdersOnlyTheMemoryThatItsFlagsName) {
  const auto local = [](const std::string& barrier) {
    return "s[t] = t; " + barrier + "; out[t] = s[t ^ 1];";
  };
  const auto global = [](const std::string& barrier) {
    return "out[t] = t; " + barrier + "; out[64 + t] = out[t ^ 1];";
  };
  expect_cases("opencl", "kernel void k(global int* out) { local int s[64]; int t = get_local_id(0);",
               {{local("barrier(0)"), "race", "`CLK_LOCAL_MEM_FENCE`"},
                {local("barrier(CLK_GLOBAL_MEM_FENCE)"), "race", "`CLK_LOCAL_MEM_FENCE`"},
                {global("barrier(CLK_LOCAL_MEM_FENCE)"), "race", "`CLK_GLOBAL_MEM_FENCE`"},
                {global("sub_group_barrier(CLK_LOCAL_MEM_FENCE)"), "race", "`CLK_GLOBAL_MEM_FENCE`"},
                {local("sub_group_barrier(CLK_LOCAL_MEM_FENCE)")},
                {global("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)")}});
  expect_cases(
      "metal",
      "#include <metal_stdlib>\nusing namespace metal;\nkernel void k(device int* out, uint t "
      "[[thread_position_in_grid]]) { threadgroup int s[64];",
      {{local("threadgroup_barrier(mem_flags::mem_none)"), "race", "`mem_flags::mem_threadgroup`"},
       {local("simdgroup_barrier(mem_flags::mem_device)"), "race", "`mem_flags::mem_threadgroup`"},
       {global("threadgroup_barrier(mem_flags::mem_threadgroup)"), "race", "`mem_flags::mem_device`"},
       {global("threadgroup_barrier(mem_flags::mem_device)")},
       {local("threadgroup_barrier(mem_flags::mem_threadgroup)") +
        " threadgroup_barrier(mem_flags::mem_none); s[t] = 0;"}});
}

TEST(Causes, ABarrierWithACountOrdersAndAwaitsOnlyItsWarps) {
  const std::string consumer = " else { ASM(\"bar.sync 1, 64;\"); out[t] = s[t - 32]; }",
                    four_warps = "grid: 1\nblock: 128";
  const std::string in_pairs =
      "s[t] = t; asm volatile(\"bar.sync %0, 64;\" :: \"r\"(1 + t / 64) : \"memory\");";
  expect_cases("cuda", kCuda,
               {{"if (t < 32) { s[t] = 0; ASM(\"bar.arrive 1, 64;\"); }" + consumer},
                {"if (t < 32) { ASM(\"bar.arrive 1, 64;\"); s[t] = 7; }" + consumer, "race"},
                {in_pairs + "out[t] = s[t ^ 32];", "", "", four_warps},
                {in_pairs + "out[t] = s[t ^ 64];", "race", "", four_warps},
                {in_pairs + "__syncthreads(); out[t] = s[t ^ 64];", "", "", four_warps},
                {"out[t] = 1; if (t % 32 < 16) ASM(\"barrier.sync 1, 64;\");"},
                {"if (t < 32) ASM(\"bar.sync 1, 64;\");", "deadlock"},
                {"asm volatile(\"bar.sync %0;\" :: \"r\"(t / 64 + 16));", "invalid_barrier", "0 to 15"}});
  const Result counted = run_code(
      "cuda",
      kCuda + R"(asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 70; bar.red.popc.u32 %0, %1, 64, !p; }"
      : "=r"(out[t]) : "r"(1 + t / 64), "r"(t)); })",
      four_warps + "\nargs: {out: {count: 128}}");
  EXPECT_EQ(counted.numbers("out").front(), 0);
  EXPECT_EQ(counted.numbers("out").back(), 58);
  for (const std::string operands : {"16", "1, 48"})
    EXPECT_TRUE(refuses([&] { expect_cases("cuda", kCuda, {{"ASM(\"bar.sync " + operands + ";\");"}}); },
                        "no GPU accepts"));
}

TEST(Causes, MasksAndWidthsAreHeldToTheirRules) {
  expect_cases("cuda", kCuda,
               {{"out[t] = __shfl_down_sync(~0u, t, 1, 12);", "shuffle_width", "width of 12"},
                {"out[t] = __shfl_sync(~0u, t, 1, 64);", "shuffle_width", "width of 64"},
                {"out[t] = __shfl_sync(0, t, t % 32);", "shuffle_mask", "mask of 0"},
                {"out[t] = __ballot_sync(t % 32 < 16 ? 0xffff : ~0u, 1);", "shuffle_mask", "different mask"},
                {"out[t] = __shfl_xor_sync(t % 32 < 16 ? 0xffff : 0xffff0000, t, 1, 16) + __shfl(t, 0) + "
                 "__ballot(1) + __any(t) + __all(t);"}});
  expect_cases("hip", kCuda,
               {{"out[t] = __shfl_down_sync(0xffffffff, t, 1);", "shuffle_mask", "64-bit mask"},
                {"out[t] = __shfl_down_sync(0xffffffffull, t, 0);", "shuffle_mask", "64 bits"},
                {"__syncwarp(); out[t] = __shfl_down_sync(~0ull, t, 1) + __shfl(t, 1, 32); if (t < 16) "
                 "__syncwarp(0xffffull);"}},
               "mi300x");
  expect_cases("cuda", kCuda, {{"out[t] = __shfl_down_sync(0xffffffff, t, 1);"}}, "mi300x");
}

TEST(Causes, AVariableIsNotUsedBeforeItHasAValue) {
  expect_cases("cuda", kCuda,
               {{"float sum; for (int i = 0; i < t; ++i) sum += i; out[t] = 1;", "uninitialized",
                 "Thread 1 of block 0 uses `sum`", "grid: 1\nblock: 32"},
                {"int v; if (t < 40) v = 5; out[t] = v;", "uninitialized", "Thread 40 of block 0 uses `v`"},
                {"for (int i = 0; i < 2; ++i) { int v; if (i == 0) v = 1; atomicAdd(out, v); }",
                 "uninitialized", "`v`"},
                {"int v; if (t < 40) v = 5; __syncthreads(); if (t < 40) out[t] = v;"},
                {"int v; if (t % 32 == 0) v = 5; out[t] = __shfl_sync(~0u, v, 0);"},
                {"int last, now; for (int i = 0; i < 2; ++i) last = now, now = i; out[t] = last;"}});
}

TEST(Causes, ABlockMustBeOfTheSizeThatTheKernelRequires) {
  const auto run_with = [](const std::string& block) {
    return run_code("opencl", "__attribute__((reqd_work_group_size(64, 1, 1))) kernel void k() {}",
                    "grid: 1\nblock: " + block);
  };
  EXPECT_TRUE(refuses([&] { run_with("32"); }, "exactly 64 x 1 x 1"));
  EXPECT_EQ(run_with("64").found(), "");
}

TEST(Causes, ALoopIsCalledEndlessOnlyWithProof) {
  const auto kind_of = [](const std::string& loop) {
    const Result result = run_code(
        "cuda", "__global__ void k(unsigned* out, int n) { unsigned sum = 1; " + loop + " out[1] = sum; }",
        "grid: 1\nblock: 64\nargs: {out: {count: 2}, n: 10}",
        {.build = Build::Written, .limits = {.instructions = 200'000}});
    return result.findings.empty() ? "" : result.findings[0].kind;
  };
  EXPECT_EQ(kind_of("while (n > 0) *out = ++sum;"), "endless_loop");
  EXPECT_EQ(kind_of("for (int s = n; s >= 0; s /= 2) { sum *= 3; __syncthreads(); }"), "endless_loop");
  EXPECT_EQ(kind_of("for (int i = 0; i != 5; i = (i + 2) % n) sum += i;"), "endless_loop");
  EXPECT_EQ(kind_of("while (out[0] == 0) ++sum;"), "endless_loop");
  EXPECT_EQ(kind_of("for (int i = 0; i < n * 100000; ++i) sum *= 3;"), "too_long");
  EXPECT_EQ(kind_of("while (++*out < 1000000) {}"), "too_long");
  EXPECT_EQ(kind_of("for (int i = 0; i < 50; ++i) for (int j = 0; j < 10 * n; ++j) sum *= 3;"), "");
}

}  // namespace
}  // namespace warpwalk::test
