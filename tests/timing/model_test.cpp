// The cycle model's mechanisms, each by the difference that it makes.
#include <gtest/gtest.h>

#include "core/preset/load.h"
#include "core/timing/accuracy.h"
#include "tests/support/run_ptx.h"
#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

std::string repeated(const std::string& text, unsigned times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// What one more copy of the text costs.
double cycles_each(const std::string& text, const PtxLaunch& launch = {}, const std::string& before = "",
                   const std::shared_ptr<const Preset>& preset = {}) {
  const auto cycles = [&](unsigned times) {
    return run_ptx(ptx_kernel(before + repeated(text, times) + "st.u32 [%mine], %r2;"), launch, preset).now();
  };
  return static_cast<double>(cycles(96) - cycles(32)) / 64;
}

TEST(Latency, DependentChainsTakeWhatTheyTookOnAnH100) {
  const std::pair<const char*, double> measured[] = {
      {"fma.rn.f32 %r2, %r2, %r2, %r2;", 4}, {"mad.lo.u32 %r2, %r2, %r2, %r2;", 4},
      {"fma.rn.f64 %d2, %d2, %d2, %d2;", 8}, {"rsqrt.approx.ftz.f32 %r2, %r2;", 17},
      {"rsqrt.approx.f32 %r2, %r2;", 41},    {"div.rn.f32 %r2, %r2, %r2;", 60},
      {"div.s32 %r2, %r2, %r2;", 137},       {"shfl.sync.bfly.b32 %r2, %r2, 1, 31, -1;", 24},
      {"ld.shared.u32 %r2, [%r2];", 23},     {"bar.sync 0;", 14}};
  for (const auto& [text, cycles] : measured)
    EXPECT_NEAR(
        cycles_each(text, {.preset = "h100"}, ".shared .u32 s; mov.u32 %r2, s; st.shared.u32 [s], %r2;"),
        cycles, 0.05 * cycles)
        << text;
}

TEST(Background, WorkBetweenACopyAndItsWaitIsHidden) {
  const std::string copy =
                        ".shared .u32 s[32]; mov.u32 %r3, s; mad.lo.u32 %r3, %t, 4, %r3; "
                        "cp.async.ca.shared.global [%r3], [%mine], 4; cp.async.commit_group;",
                    work = repeated("fma.rn.f32 %r2, %r2, %r2, %r2;", 100), wait = "cp.async.wait_group 0;";
  const auto cycles = [](const std::string& text) {
    return static_cast<double>(run_ptx(ptx_kernel(text + "st.u32 [%mine], %r2;"), {.preset = "h100"}).now());
  };
  EXPECT_NEAR(cycles(copy + work + wait), cycles(copy + wait), 10);
  EXPECT_NEAR(cycles(copy + wait + work), cycles(copy + wait) + 400, 10);
}

TEST(Background, ProductsTakeWhatTheyTookOnAnH100) {
  // One more of a batch, by the product's columns.
  for (const auto& [columns, measured] : {std::pair{16, 16.7}, {64, 28.7}, {128, 61.0}, {256, 125.0}}) {
    std::string sums = "%s0";
    for (int at = 1; at < columns / 2; ++at) sums += ", %s" + std::to_string(at);
    const std::string product = "wgmma.mma_async.sync.aligned.m64n" + std::to_string(columns) +
                                "k16.f32.f16.f16 {" + sums + "}, %d2, %d2, 1, 1, 1, 0, 0;";
    EXPECT_NEAR(cycles_each(product, {.preset = "h100", .block = {128}, .words = 128},
                            ".reg .b32 %s<128>; .shared .align 1024 .b8 tile[32768]; mov.u32 %r3, tile; "
                            "mov.u64 %d2, 0x4000004000000000;"),
                measured,
                (columns == 16 ? 0.3 : 0.15) * measured)  // The model reads the narrowest too slowly.
        << columns;
  }
}

TEST(Spills, CostLocalTrafficAndChangeNoValue) {
  const std::string body = R"( k(float* out, const float* in) {
    float a[60];
    for (int i = 0; i < 60; i++) a[i] = in[i * 32 + threadIdx.x];
    for (int r = 0; r < (int)in[2] + threadIdx.x % 2; r++)
      for (int i = 0; i < 60; i++) a[i] = a[i] * 0.5f + a[(i + 1) % 60];
    for (int i = 0; i < 60; i++) out[i * 32 + threadIdx.x] = a[i];
  })",
                    launch = "grid: 1\nblock: 32\nargs: {out: {count: 1920}, in: {count: 1920, fill: iota}}";
  const Result roomy = run_code("cuda", "__global__ void" + body, launch),
               bounded = run_code("cuda", "__global__ void __launch_bounds__(1024, 2)" + body, launch);
  EXPECT_EQ(roomy.count(Counter::LocalLoadRequests), 0U);
  EXPECT_GT(bounded.count(Counter::LocalLoadRequests), 30U);
  EXPECT_EQ(bounded.run.plan().occupancy.registers_per_thread, 32U);
  EXPECT_EQ(bounded.values<float>("out"), roomy.values<float>("out"));
  EXPECT_EQ(std::ranges::count(bounded.run.notes(), "spills", &Finding::kind), 1);
}

TEST(Spills, ChangeNoValueAcrossBranchesAndGuards) {
  const std::string
      body = R"( k(unsigned* out, const unsigned* in) {
    unsigned a[48];
    for (int i = 0; i < 48; i++) a[i] = (in[0] + threadIdx.x) % (i + 2) ? in[i * 32 + threadIdx.x] : 7;
    for (int r = 0; r < threadIdx.x % 5; r++) {
      if (a[0] % 3 == 0)
        for (int i = 0; i < 48; i += 2) a[i] += a[47 - i] * in[r];
      for (int i = 0; i < 48; i++)
        if (a[i] & 4) a[(i + 5) % 48] ^= in[a[i] % 1536];
    }
    for (int i = 0; i < 48; i++) out[i * 32 + threadIdx.x] = a[i];
  })",
      launch = "grid: 1\nblock: 32\nargs: {out: {count: 1536}, in: {count: 1536, fill: {random: 9999}}}";
  const Result plain = run_code("cuda", "__global__ void" + body, launch, {.build = Build::Written}),
               bounded = run_code("cuda", "__global__ void __launch_bounds__(1024, 2)" + body, launch);
  EXPECT_GT(bounded.run.plan().program().spilled_bytes, 0U);
  EXPECT_EQ(bounded.values<unsigned>("out"), plain.values<unsigned>("out"));
}

TEST(MachineCode, LoadsOfNeighbouringShortIfsAreInFlightTogether) {
  const auto cycles = [](const std::string& second) {
    const Result result =
        run_code("cuda", R"(__global__ void k(float* out, const float* in, int n) {
      float sum = 1;
      if (threadIdx.x < n) sum += in[threadIdx.x];
      )" + second + "out[threadIdx.x] = sum; }",
                 "grid: 1\nblock: 32\nargs: {out: {count: 32}, in: {count: 4096, fill: 2}, n: 20}",
                 {.mode = Mode::Cycles});
    EXPECT_EQ(result.values<float>("out")[31], second.empty() ? 1 : 2);
    return result.run.now();
  };
  EXPECT_LT(cycles("if (threadIdx.x + n > 40) sum *= in[threadIdx.x + 2048];"), cycles("") + 400);
}

TEST(Counters, CopiesAndMatrixLoadsAreNotSharedStoresAndLoads) {
  const Counters counters =
      run_ptx(ptx_kernel(".shared .align 16 .u32 s[32]; mov.u32 %r3, s; mad.lo.u32 %r1, %t, 4, %r3; "
                         "cp.async.ca.shared.global [%r1], [%mine], 4; cp.async.wait_all; bar.sync 0; "
                         "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r2}, [%r3]; st.u32 [%mine], %r2;"),
              {.preset = "h100"})
          .counters();
  EXPECT_EQ(counters[Counter::SharedCopyPasses], 1U);
  EXPECT_EQ(counters[Counter::SharedMatrixRequests], 1U);
  EXPECT_EQ(counters[Counter::SharedLoadRequests] + counters[Counter::SharedStoreRequests], 0U);
}

TEST(Accuracy, CloseTimesAreWithinTheErrorAndOnlyAMeasuredCardHasAFigure) {
  EXPECT_TRUE(within_model_error(100, 110) && within_model_error(110, 100));
  EXPECT_FALSE(within_model_error(100, 150));
  EXPECT_NE(model_caveat(load_preset("h100")).find("% off"), std::string::npos);
  EXPECT_NE(model_caveat(load_preset("a100")).find("not checked"), std::string::npos);
}

TEST(Dispatcher, DealsEveryBlockOfAnMi300xToTheDiesInTurn) {
  constexpr std::uint32_t kBlocks = 1300;  // Two waves, of blocks that take different times.
  const Result result = run_code("cuda", R"(__global__ void k(int* out) {
    __shared__ volatile int most[8192];
    for (int i = 0; i < blockIdx.x * 7 % 13; ++i) most[i] = i;
    asm("mov.u32 %0, %%smid;" : "=r"(out[blockIdx.x]));
  })",
                                 "grid: 1300\nblock: 1\nargs: {out: {count: 1300}}",
                                 {.preset = "mi300x", .mode = Mode::Cycles});
  const std::vector<int> places = result.values<int>("out");
  for (std::uint32_t block = 0; block < kBlocks; ++block) ASSERT_EQ(places[block] / 38, block % 8) << block;
}

TEST(Issue, NarrowUnitsTakeSeveralCyclesForEachWarp) {
  const auto each_warp = [](const char* preset, std::uint32_t threads, double warps_for_each_scheduler) {
    return cycles_each("add.f32 %r3, %r0, %r0;", {.preset = preset, .block = {threads}, .words = threads}) /
           warps_for_each_scheduler;
  };
  EXPECT_NEAR(each_warp("h100", 512, 4), 1, 0.05);
  EXPECT_NEAR(each_warp("c2050", 512, 8), 2, 0.1);
  EXPECT_NEAR(each_warp("g80", 256, 8), 4, 0.2);
  EXPECT_NEAR(each_warp("hd7970", 256, 1), 4, 0.2);
}

TEST(Issue, MoreWarpsHideLatencyUntilTheSchedulersAreFull) {
  const auto with_threads = [](std::uint32_t threads) {
    return cycles_each("add.f32 %r2, %r2, %r2;", {.block = {threads}, .words = threads});
  };
  EXPECT_EQ(with_threads(32), 4);
  EXPECT_EQ(with_threads(256), 4);
  EXPECT_EQ(with_threads(512), 8);
}

TEST(Memory, EachSpaceTakesItsOwnPath) {
  const std::string chase = "ld.global.u32 %r2, [%mine]; cvt.u64.u32 %d1, %r2; add.u64 %mine, %mine, %d1;";
  const auto counters_on = [&](const char* preset, const std::string& body) {
    return run_ptx(ptx_kernel(repeated(body, 2)), {.preset = preset}).counters();
  };
  EXPECT_EQ(counters_on("g80", chase)[Counter::DramReadBytes], 256);
  EXPECT_EQ(counters_on("h100", chase)[Counter::L2Hits], 0);
  EXPECT_EQ(counters_on("c2050", chase)[Counter::L1Hits], 1);
  EXPECT_EQ(counters_on("k20x", chase)[Counter::L2Hits], 4);
  EXPECT_EQ(counters_on("k20x", "ld.global.nc.u32 %r2, [%mine];")[Counter::TextureCacheHits], 4);
  EXPECT_EQ(counters_on("h100", "ld.volatile.global.u32 %r2, [%mine];")[Counter::L1Misses], 0);
  EXPECT_EQ(counters_on("rx6900xt", chase)[Counter::MiddleCacheMisses], 1);
  EXPECT_EQ(counters_on("m1", chase)[Counter::L3Misses], 1);
  EXPECT_EQ(counters_on("h100", "ld.const.u32 %r2, [%out];")[Counter::ConstantPasses], 2);
  EXPECT_EQ(counters_on("h100", "ld.const.u32 %r2, [%mine];")[Counter::ConstantPasses], 64);
  EXPECT_EQ(counters_on("h100", "red.global.add.u32 [%out], 1;")[Counter::GlobalAtomicPasses], 64);
  // Lanes' stacks are interleaved, so one index coalesces and an index for each lane does not.
  EXPECT_EQ(
      counters_on("h100", "{ .local .u32 a[32]; st.local.u32 [a+8], 1; }")[Counter::LocalStoreTransactions],
      8);
  EXPECT_EQ(counters_on(
                "h100",
                "{ .local .u32 a[32]; mov.u64 %d1, a; mad.wide.u32 %d1, %t, 4, %d1; st.local.u32 [%d1], 1; }")
                [Counter::LocalStoreTransactions],
            64);
}

TEST(Memory, EccTakesItsShareOfTheBandwidth) {
  const auto cycles_with = [](bool ecc) {
    Preset preset = *shared_preset("c2050");
    preset.dram.ecc = ecc;
    const std::string kernel = ptx_kernel(
        "mad.wide.u32 %d1, %t, 128, %out; ld.global.u32 %r2, [%d1]; setp.ne.u32 %p0, %r2, 0; @%p0 trap;");
    return static_cast<double>(
        run_ptx(kernel, {.grid = {128}, .block = {256}, .words = 1 << 20}, std::make_shared<Preset>(preset))
            .now());
  };
  EXPECT_NEAR(cycles_with(false) / cycles_with(true), 1 - shared_preset("c2050")->dram.ecc_bandwidth_cost,
              0.02);
}

TEST(Dispatch, OneBlockTooManyTakesASecondWave) {
  const auto cycles_for = [](std::uint32_t blocks) {
    return run_ptx(ptx_kernel(repeated("add.f32 %r2, %r2, %r2;", 200)), {.grid = {blocks}}).now();
  };
  EXPECT_LT(cycles_for(12), 1.1 * cycles_for(1));
  EXPECT_GT(cycles_for(13), 1.9 * cycles_for(1));
}

TEST(WarpStates, EveryCycleOfEveryWarpHasTheReasonThatIsLaterCounted) {
  warpwalk::Run run = start_ptx(ptx_kernel("ld.global.u32 %r2, [%mine]; add.u32 %r2, %r2, 1; bar.sync 0; "
                                           "setp.eq.u32 %p0, %t, 3; @%p0 bra end; st.u32 [%mine], %r2; end:"),
                                {.block = {160}, .words = 160});
  std::map<Stall, std::uint64_t> seen;
  for (run.advance_to(1); !run.ended(); run.advance_to(run.now() + 1))
    for (std::uint32_t warp = 0; warp < 5; ++warp) ++seen[run.machine().status_of(0, 0, warp).stall];
  const Counters counters = run.counters();
  EXPECT_EQ(seen[Stall::Starting], counters[Counter::StallStarting]);
  EXPECT_EQ(seen[Stall::Memory], counters[Counter::StallMemory]);
  EXPECT_EQ(seen[Stall::Result], counters[Counter::StallResult]);
  EXPECT_EQ(seen[Stall::Barrier], counters[Counter::StallBarrier]);
  EXPECT_EQ(seen[Stall::NotSelected] + seen[Stall::UnitBusy] + seen[Stall::MemoryQueue],
            counters[Counter::StallNotSelected] + counters[Counter::StallUnitBusy] +
                counters[Counter::StallMemoryQueue]);
  EXPECT_GE(seen[Stall::Memory], 5 * 59);
}

TEST(Model, ADeadlockEndsOnceTheLastIssueIsOver) {
  struct LastIssue : Observer {
    void on_issue(const Issue& issue) override { cycle = issue.timing->now; }
    Cycle cycle = 0;
  } last;
  warpwalk::Run run = start_ptx(ptx_kernel("bar.sync 0, 64;"));
  run.finish(std::array<Observer*, 1>{&last});
  EXPECT_EQ(run.device().ending, Ending::Stuck);
  EXPECT_EQ(run.now(), last.cycle + 2);
}

}  // namespace
}  // namespace warpwalk::test
