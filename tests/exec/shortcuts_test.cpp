// The quick ways for common accesses and operands give what the general ones do.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

// A page ends at word 16,384.
TEST(Shortcuts, RunsOfWordsMoveAndFaultAsSingleLanesDo) {
  const char* code = R"(__global__ void k(int* out, const int* in, int first, int group, int gap, int each) {
  __shared__ int staged[32];
  const int t = threadIdx.x, at = first + t / group * gap + t % group * each;
  staged[t] = in[at];
  __syncthreads();
  out[first + t] = staged[t ^ 8] + staged[t & 16];
})";
  for (const int first : {-1, 3, 16360, 16381, 19969})
    for (const auto& [group, gap, each] :
         {std::array{32, 0, 1}, {8, 40, 1}, {8, 1, 0}, {4, 9, 1}, {16, 0, 2}})
      for (const Mode mode : {Mode::Values, Mode::Counts}) {
        const auto index = [&, g = group, a = gap, e = each](int t) { return first + t / g * a + t % g * e; };
        const auto is_inside = [](int at) { return at >= 0 && at < 20000; };
        const auto loaded = [&](int t) { return is_inside(index(t)) ? index(t) : 0; };
        const Result result = run_code(
            "cuda", code,
            fmt::format(
                "grid: 1\nblock: 32\nargs: [{{count: 20000}}, {{count: 20000, fill: iota}}, {}, {}, {}, {}]",
                first, group, gap, each),
            {.mode = mode});
        const std::vector<int> out = result.values<int>("arg0");
        for (int t = std::max(0, -first); t < std::min(32, 20000 - first); ++t)
          ASSERT_EQ(out[first + t], loaded(t ^ 8) + loaded(t & 16)) << first << " " << group << " " << t;
        EXPECT_EQ(result.findings.empty(), first >= 0 && first + 32 <= 20000) << first << " " << group;
      }
}

TEST(Shortcuts, LiteralShiftsAndProductsKeepTheirSigns) {
  const Result result = run_code("cuda", R"(__global__ void k(long long* out, int a, unsigned long long b) {
  asm("mul.wide.s32 %0, %1, 8;" : "=l"(out[0]) : "r"(a));
  asm("mul.wide.u32 %0, %1, 8;" : "=l"(out[1]) : "r"(a));
  asm("mul.wide.s32 %0, %1, -2147483648;" : "=l"(out[2]) : "r"(a));
  asm("shr.s64 %0, %1, 60;" : "=l"(out[3]) : "l"(b));
  asm("shr.u64 %0, %1, 60;" : "=l"(out[4]) : "l"(b));
  asm("shl.b64 %0, %1, 64;" : "=l"(out[5]) : "l"(b));
  asm("shl.b64 %0, %1, 33;" : "=l"(out[6]) : "l"(b));
})",
                                 "grid: 1\nblock: 1\nargs: {out: {count: 7}, a: -1, b: -3}");
  EXPECT_EQ(result.values<std::int64_t>("out"),
            (std::vector<std::int64_t>{-8, 0x7'ffff'fff8, 1LL << 31, -1, 15, 0, -3 * (1LL << 33)}));
}

TEST(Shortcuts, PagesOfOneValueAreChangedApart) {
  const Result result = run_code("cuda", "__global__ void k(int* p) { p[20000] = 1; }",
                                 "grid: 1\nblock: 1\nargs: {p: {count: 65536, fill: 7}}");
  const std::vector<int> values = result.values<int>("p");
  EXPECT_EQ(values[20000], 1);
  EXPECT_EQ(std::ranges::count(values, 7), 65535);
}

TEST(Shortcuts, AWriteRacesWithAnotherBlocksQuickRead) {
  EXPECT_EQ(
      run_code("cuda", R"(__global__ void k(int* out, int* in) {
  out[blockIdx.x * 32 + threadIdx.x] = in[threadIdx.x];
  if (blockIdx.x == 2) in[threadIdx.x] = 0;
})",
               "grid: 3\nblock: 32\nargs: [{count: 96}, {count: 32}]", {.mode = Mode::Values, .check = true})
          .found(),
      "race 3 2");
}

}  // namespace
}  // namespace warpwalk::test
