// Blocks that run on several cores must give exactly what one core gives, whatever they share.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/support/run_ptx.h"
#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

constexpr std::uint32_t kBlocks = 60, kBlockThreads = 48, kGridThreads = kBlocks * kBlockThreads;

// Enough work that the blocks are worth sharing out. It leaves a value of the thread's own in %r2.
const std::string kBusyLoop =
    "mov.u32 %r2, %t; mov.u32 %r3, 0; busy: mad.lo.u32 %r2, %r2, 5, 1; add.u32 %r3, %r3, 1; "
    "setp.lt.u32 %p0, %r3, 100; @%p0 bra busy; mov.u32 %r4, %ctaid.x;\n";

Run run_on_cores(const std::string& body, Mode mode, unsigned cores) {
  return run_ptx(ptx_kernel(kBusyLoop + body), {.preset = "h100",
                                                .grid = {kBlocks},
                                                .block = {kBlockThreads},
                                                .words = std::size_t{16} * kGridThreads,
                                                .options = {mode, false, cores},
                                                .limits = {.instructions = 400'000}});
}

std::string everything_found(const Run& run) {
  std::string text = fmt::format("{:x} {}", run.digest(), static_cast<int>(run.device().ending));
  for (const Finding& finding : run.findings()) text += finding.message;
  return text;
}

// An access by some of the blocks, to the thread's own element, a neighbour's, or one that many use.
std::string random_access(std::mt19937& random) {
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const std::string deed =
      pick({"ld.global.u32 %r7, [%d1]", "ld.global.u32 %r7, [%d1]", "ld.global.u8 %r7, [%d1+1]",
            "st.global.u32 [%d1], %r2", "st.global.u32 [%d1], 0", "st.global.u8 [%d1+1], %r2",
            "st.global.u16 [%d1+2], %r2", "atom.global.add.u32 %r7, [%d1], %r2"});
  const std::string stride = pick({"4", "4", "4", "12", "48", "0"});
  const std::string shift = pick({"0", "0", "0", "4", "192", "11520"});
  const std::string period = pick({"1", "1", "7", "41"});
  return fmt::format(
      "rem.u32 %r5, %r4, {}; setp.eq.u32 %p1, %r5, 0; mad.wide.u32 %d1, %t, {}, %out; add.u64 %d1, %d1, {}; "
      "@%p1 {}; add.u32 %r2, %r2, %r7;\n",
      period, stride, shift, deed);
}

TEST(SeveralCores, GiveTheStateThatOneDoesForRandomAccesses) {
  std::uint64_t shared_out = 0, left_to_one_core = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    std::string body;
    for (unsigned count = 1 + random() % 4; count > 0; --count) body += random_access(random);
    body += "st.global.u32 [%mine+170000], %r2;";
    const Mode mode = seed % 2 == 0 ? Mode::Values : Mode::Counts;
    const warpwalk::Run run = run_on_cores(body, mode, 2 + seed % 3);
    ASSERT_EQ(everything_found(run), everything_found(run_on_cores(body, mode, 1))) << body;
    ++(run.blocks_run_in_parallel() > kBlocks / 2 ? shared_out : left_to_one_core);
  }
  EXPECT_GT(shared_out, 5U);
  EXPECT_GT(left_to_one_core, 5U);
}

TEST(SeveralCores, GiveTheStateThatOneDoesWhereBlocksFailWaitOrTellTheTime) {
  const std::string in_block_40 = "setp.eq.u32 %p1, %r4, 40; ";
  for (const std::string& body : {
           in_block_40 + "@%p1 st.global.u32 [%mine+9000000], %r2;",
           in_block_40 + "@%p1 trap;",
           in_block_40 + "for_ever: add.u32 %r2, %r2, 1; @%p1 bra for_ever;",
           in_block_40 + "stuck: @%p1 bra stuck;",
           // Block 40 waits for the last.
           in_block_40 + "setp.eq.u32 %p2, %r4, 59; @%p2 st.volatile.u32 [%out], 1; @!%p1 bra on; "
                         "wait: ld.volatile.u32 %r5, [%out]; setp.eq.u32 %p3, %r5, 0; @%p3 bra wait; on:",
           // Out of turn, a block sees no count from the one before, and loops for ever.
           std::string(
               "ld.u32 %r5, [%out]; setp.lt.u32 %p1, %r5, %r4; early: add.u32 %r2, %r2, 1; @%p1 bra early; "
               "bar.sync 0; add.u32 %r5, %r4, 1; st.u32 [%out], %r5;"),
           std::string("mov.u32 %r5, %clock; st.u32 [%mine], %r5;"),
           std::string("mov.u32 %r5, %smid; st.u32 [%mine], %r5;"),
       })
    EXPECT_EQ(everything_found(run_on_cores(body, Mode::Counts, 3)),
              everything_found(run_on_cores(body, Mode::Counts, 1)))
        << body;
}

TEST(SeveralCores, ShareOutBlocksThatUpdateTheirOwnElementsInPlace) {
  const std::string body = "ld.u32 %r5, [%mine]; add.u32 %r5, %r5, %r2; st.u32 [%mine], %r5;";
  EXPECT_GT(run_on_cores(body, Mode::Values, 2).blocks_run_in_parallel(), 0U);
  EXPECT_EQ(run_on_cores(body, Mode::Values, 1).blocks_run_in_parallel(), 0U);
}

TEST(SeveralCores, KeepPrintedLinesInOrder) {
  const Scene scene = parse_scene(R"(
language: cuda
code: |
  __global__ void k() { if (threadIdx.x == 0) printf("%d ", blockIdx.x); }
grid: 600
block: 256)",
                                  "scene.yaml", {});
  std::string expected;
  for (int block = 0; block < 600; ++block) expected += fmt::format("{} ", block);
  EXPECT_EQ(run_scene(scene, preset_for(scene, "h100"), {}, {Mode::Values, false, 4}).output, expected);
}

}  // namespace
}  // namespace warpwalk::test
