// The vendors' worked examples of occupancy, and launches that a chip refuses.
#include "core/rules/occupancy.h"

#include <gtest/gtest.h>

#include "tests/rules/cards.h"

namespace warpwalk::test {
namespace {

TEST(Occupancy, MatchesTheWorkedExamples) {
  using enum Limiter;
  constexpr std::uint32_t kAny = kNoLimit;
  const struct {
    const char* id;
    BlockNeeds needs;
    std::uint32_t by_registers, by_shared_memory, blocks, warps;
    Limiter limiter;
  } cases[] = {
      {"g80", {256, 10, 2000, 32}, 3, 8, 3, 24, Warps},
      {"g80", {256, 11, 2000, 32}, 2, 8, 2, 16, Registers},
      {"g80", {256, 10, 2001, 32}, 3, 6, 3, 24, Warps},
      {"gt200", {96, 20, 1008}, 6, 16, 6, 18, Registers},
      {"gt200", {512, 33, 1008}, 0, 16, 0, 0, Registers},
      {"c2050", {256, 21, 4096}, 5, 12, 5, 40, Registers},
      {"c2050", {64, 16, 0}, 32, kAny, 8, 16, Blocks},
      {"k20x", {128, 37, 0}, 12, kAny, 12, 48, Registers},
      {"v100", {320, 37, 0}, 4, kAny, 4, 40, Registers},
      {"a100", {256, 32, 32768}, 8, 4, 4, 32, SharedMemory},
      {"rtx4090", {1024, 32, 0}, 2, 100, 1, 32, Warps},
      {"h100", {128, 168, 0}, 3, 228, 3, 12, Registers},
      {"rtx5090", {32, 32, 0}, 64, 100, 24, 24, Blocks},
      {"hd7970", {256, 41, 8192}, 5, 8, 5, 20, Registers},
      {"hd7970", {128, 24, 0}, 20, kAny, 16, 32, Blocks},
      {"hd7970", {64, 24, 0}, 40, kAny, 40, 40, Warps},
      {"mi300x", {256, 100, 20480}, 4, 3, 3, 12, SharedMemory},
      {"rx6900xt", {256, 65, 0}, 6, kAny, 6, 48, Registers},
      {"rx7900xtx", {256, 97, 0}, 6, kAny, 6, 48, Registers},
      {"rx7900xtx", {256, 96, 32768}, 8, 4, 4, 32, SharedMemory},
      {"m1", {256, 16, 0}, 13, kAny, 12, 96, Warps},
      {"m1", {256, 32, 0}, 6, kAny, 6, 48, Registers},
      {"m1", {256, 32, 16384}, 6, 3, 3, 24, SharedMemory},
      {"m1", {1024, 64, 0}, 0, kAny, 0, 0, Registers},
  };
  for (const auto& c : cases) {
    const Occupancy got = occupancy(card(c.id), c.needs);
    EXPECT_EQ(std::tuple(got.by_registers, got.by_shared_memory, got.blocks_per_multiprocessor,
                         got.warps_per_multiprocessor, got.limiter),
              std::tuple(c.by_registers, c.by_shared_memory, c.blocks, c.warps, c.limiter))
        << c.id << " " << c.needs.threads << " " << c.needs.registers_per_thread;
    EXPECT_EQ(got.why_none.empty(), c.blocks > 0);
  }
}

TEST(Occupancy, ReproducesTheOpenAppleDriversTable) {
  const std::pair<unsigned, unsigned> threads_by_halves[] = {{104, 1024}, {112, 896}, {128, 832}, {136, 768},
                                                             {144, 704},  {160, 640}, {184, 576}, {208, 512},
                                                             {232, 448},  {256, 384}};
  for (const auto& [halves, threads] : threads_by_halves)
    EXPECT_EQ(occupancy(card("m1"), {32, halves / 2}).by_registers * 32, threads);
}

TEST(Occupancy, LeavesTheL1WhatTheCarveOutDoesNotNeed) {
  EXPECT_EQ(occupancy(card("h100"), {256, 32, 0}).l1_bytes, (256U - 8) << 10);
  EXPECT_EQ(occupancy(card("h100"), {256, 32, 8192}).l1_bytes, (256U - 100) << 10);
  EXPECT_EQ(occupancy(card("c2050"), {256, 20, 0}).l1_bytes, 16U << 10);
  EXPECT_EQ(occupancy(card("gtx1080"), {256, 20, 4096}).l1_bytes, 48U << 10);
}

TEST(Launch, IsRefusedWithTheReason) {
  const auto refusal = [](const char* id, Dim3 grid, Dim3 block, BlockNeeds needs = {}) {
    return launch_refusal(card(id), grid, block, needs).value_or("");
  };
  EXPECT_EQ(refusal("toy", {4}, {1024}, {0, 64}), "");
  EXPECT_EQ(refusal("g80", {1}, {32, 32}),
            "A block of 1024 threads is too large: the GeForce 8800 GTX allows 512.");
  EXPECT_EQ(refusal("g80", {1, 1, 2}, {32}),
            "The grid has 2 blocks in z, and the GeForce 8800 GTX allows 1.");
  EXPECT_EQ(refusal("h100", {0}, {32}), "The grid is empty: its size in x is 0.");
  EXPECT_EQ(refusal("m1", {1}, {32}, {0, 8, ~0ULL}),
            "A block needs 18446744073709551615 bytes of shared memory, and the Apple M1 allows 32768.");
}

}  // namespace
}  // namespace warpwalk::test
