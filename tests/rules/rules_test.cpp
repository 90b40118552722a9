// The worked examples of the vendors' rules, what a real H100 did, and properties of any access.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "core/preset/edit.h"
#include "core/preset/load.h"
#include "core/rules/banks.h"
#include "core/rules/coalescing.h"
#include "core/rules/occupancy.h"

namespace warpwalk {
namespace {

using enum AccessKind;
using AddressOf = unsigned (*)(unsigned);
#define AT(expression) []([[maybe_unused]] unsigned i) -> unsigned { return expression; }

const Preset& card(const std::string& id) {
  static std::map<std::string, Preset> loaded;
  if (!loaded.contains(id)) loaded[id] = load_preset(id);
  return loaded[id];
}

Footprint whole_warp(const Preset& preset, unsigned bytes, AddressOf address) {
  const unsigned width = preset.multiprocessor.warp_width;
  Footprint footprint{LaneMask::first(width), bytes};
  for (const unsigned lane : footprint.active) footprint.address[lane] = 4096 + address(lane);
  return footprint;
}

// "1x128 1x64 1x32", largest first.
std::string transactions(const std::string& id, unsigned bytes, AddressOf address, AccessKind kind = Load) {
  Transactions out;
  coalesce(whole_warp(card(id), bytes, address), card(id).coalescing, kind, out);
  std::map<unsigned, unsigned, std::greater<>> counts;
  for (const Transaction& transaction : out) ++counts[transaction.bytes];
  std::string text;
  for (const auto& [size, count] : counts)
    text += (text.empty() ? "" : " ") + std::to_string(count) + "x" + std::to_string(size);
  return text;
}

std::vector<std::vector<std::string>> csv_rows(const std::string& file) {
  std::ifstream in(file);
  std::vector<std::vector<std::string>> rows;
  std::string line;
  std::getline(in, line);
  while (std::getline(in, line)) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

TEST(Coalescing, FollowsEachNvidiaGeneration) {
  const struct {
    const char* pattern;
    unsigned bytes;
    AddressOf address;
    const char *g80, *gt200, *fermi, *sectors;
  } cases[] = {
      {"in order", 4, AT(4 * i), "2x64", "2x64", "1x128", "4x32"},
      {"neighbours swapped", 4, AT(4 * (i ^ 1)), "32x32", "2x64", "1x128", "4x32"},
      {"shifted by one word", 4, AT(4 * i + 4), "32x32", "1x128 1x64 1x32", "2x128", "5x32"},
      {"shifted by 32 bytes", 4, AT(4 * i + 32), "32x32", "1x128 2x32", "2x128", "4x32"},
      {"every second word", 4, AT(8 * i), "32x32", "2x128", "2x128", "8x32"},
      {"one field of three", 4, AT(12 * i), "32x32", "2x128 2x64", "3x128", "12x32"},
      {"every eighth word", 4, AT(32 * i), "32x32", "8x128", "8x128", "32x32"},
      {"a matrix column", 4, AT(128 * i), "32x32", "32x32", "32x128", "32x32"},
      {"all the same word", 4, AT(0), "32x32", "2x32", "1x128", "1x32"},
      {"bytes in order", 1, AT(i), "32x32", "2x32", "1x128", "1x32"},
      {"doubles in order", 8, AT(8 * i), "2x128", "2x128", "2x128", "8x32"},
      {"float4 in order", 16, AT(16 * i), "4x128", "4x128", "4x128", "16x32"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.pattern);
    for (const char* id : {"g80", "g92"}) EXPECT_EQ(transactions(id, c.bytes, c.address), c.g80);
    for (const char* id : {"gt218", "gt200"}) EXPECT_EQ(transactions(id, c.bytes, c.address), c.gt200);
    EXPECT_EQ(transactions("c2050", c.bytes, c.address), c.fermi);
    EXPECT_EQ(transactions("c2050", c.bytes, c.address, Store), c.sectors);
    for (const char* id : {"toy", "k20x", "gtx1080", "h100"})
      EXPECT_EQ(transactions(id, c.bytes, c.address), c.sectors);
  }
}

TEST(Coalescing, CountsLinesOnAmdAndApple) {
  const struct {
    unsigned bytes;
    AddressOf address;
    const char *gcn, *cdna, *rdna_and_apple;
  } cases[] = {
      {4, AT(4 * i), "4x64", "2x128", "1x128"},      {4, AT(4 * (i ^ 1)), "4x64", "2x128", "1x128"},
      {4, AT(4 * i + 4), "5x64", "3x128", "2x128"},  {4, AT(8 * i), "8x64", "4x128", "2x128"},
      {4, AT(128 * i), "64x64", "64x128", "32x128"}, {4, AT(0), "1x64", "1x128", "1x128"},
      {16, AT(16 * i), "16x64", "8x128", "4x128"},
  };
  for (const auto& c : cases) {
    EXPECT_EQ(transactions("hd7970", c.bytes, c.address), c.gcn);
    EXPECT_EQ(transactions("mi300x", c.bytes, c.address), c.cdna);
    for (const char* id : {"rx6900xt", "rx7900xtx", "m1"})
      EXPECT_EQ(transactions(id, c.bytes, c.address), c.rdna_and_apple);
  }
}

TEST(Coalescing, LetsLanesSitOutOfAStrictHalfWarp) {
  Footprint footprint = whole_warp(card("g80"), 4, AT(4 * i));
  footprint.active = {0x0000FF0A};
  Transactions out;
  coalesce(footprint, card("g80").coalescing, Load, out);
  EXPECT_EQ(out.size(), 1U);
  EXPECT_EQ(out.total_bytes(), 64U);
}

TEST(Banks, FollowEachGeneration) {
  const BankRule kepler_wide = with_number(card("k20x"), *find_field("banks.interleave_bytes"), 8).banks;
  const struct {
    const char* pattern;
    unsigned bytes;
    AddressOf address;
    unsigned g80, fermi, kepler, kepler_wide, later, amd;
  } cases[] = {
      {"in order", 4, AT(4 * i), 2, 1, 1, 1, 1, 2},
      {"stride 2", 4, AT(8 * i), 4, 2, 1, 1, 2, 4},
      {"stride 3", 4, AT(12 * i), 2, 1, 1, 2, 1, 2},
      {"stride 4", 4, AT(16 * i), 8, 4, 2, 2, 4, 8},
      {"a column of 16", 4, AT(64 * i), 32, 16, 8, 8, 16, 32},
      {"a column of 32", 4, AT(128 * i), 32, 32, 16, 16, 32, 64},
      {"a column of 33", 4, AT(132 * i), 2, 1, 1, 1, 1, 2},
      {"all the same word", 4, AT(0), 2, 1, 1, 1, 1, 2},
      {"pairs share a word", 4, AT(i / 2 * 4), 4, 1, 1, 1, 1, 2},
      {"bytes in order", 1, AT(i), 8, 1, 1, 1, 1, 2},
      {"doubles in order", 8, AT(8 * i), 8, 2, 1, 1, 2, 4},
      {"every second double", 8, AT(16 * i), 16, 4, 2, 2, 4, 8},
      {"float4 in order", 16, AT(16 * i), 32, 8, 2, 2, 4, 8},
      {"every second float4", 16, AT(32 * i), 64, 12, 4, 4, 8, 16},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.pattern);
    const auto passes = [&](const char* id) {
      return bank_passes(whole_warp(card(id), c.bytes, c.address), card(id).banks, Load);
    };
    EXPECT_EQ(passes("g80"), c.g80);
    EXPECT_EQ(passes("c2050"), c.fermi);
    EXPECT_EQ(passes("k20x"), c.kepler);
    EXPECT_EQ(bank_passes(whole_warp(card("k20x"), c.bytes, c.address), kepler_wide, Load), c.kepler_wide);
    for (const char* id : {"gtx1080", "h100", "m1"}) EXPECT_EQ(passes(id), c.later);
    EXPECT_EQ(passes("mi300x"), c.amd);
    EXPECT_EQ(passes("rx7900xtx"), c.amd / 2);
  }
}

TEST(Banks, AtomicsOnOneWordTakeTurns) {
  const Footprint footprint = whole_warp(card("h100"), 4, AT(i % 4 * 4));
  EXPECT_EQ(bank_passes(footprint, card("h100").banks, Load), 1U);
  EXPECT_EQ(bank_passes(footprint, card("h100").banks, Atomic), 8U);
  EXPECT_EQ(least_bank_passes(footprint, card("h100").banks, Atomic), 1U);
}

TEST(Banks, DetailPlacesEachLane) {
  const BankDetail detail = bank_detail(whole_warp(card("toy"), 4, AT(8 * i)), card("toy").banks, Load);
  EXPECT_EQ(detail.passes, 2U);
  EXPECT_EQ(std::tuple(detail.bank[3], detail.pass[3]), std::tuple(6, 0));
  EXPECT_EQ(std::tuple(detail.bank[19], detail.pass[19]), std::tuple(6, 1));
}

TEST(Hardware, EveryPatternMeasuredOnAnH100Holds) {
  const auto rows = csv_rows("tests/data/hardware/patterns.csv");
  ASSERT_EQ(rows.size(), 320U);
  for (const auto& row : rows) {
    Footprint footprint{{}, static_cast<std::uint32_t>(std::stoul(row[1]))};
    std::istringstream elements(row[2]);
    for (int lane = 0, element = 0; elements >> element; ++lane) {
      if (element < 0) continue;
      footprint.active |= LaneMask::only(lane);
      footprint.address[lane] = static_cast<Address>(element) * footprint.bytes;
    }
    const AccessKind kind = row[0].ends_with("load") ? Load : Store;
    Transactions out;
    coalesce(footprint, card("h100").coalescing, kind, out);
    const unsigned cost =
        row[0].starts_with("global") ? out.size() : bank_passes(footprint, card("h100").banks, kind);
    EXPECT_EQ(cost, std::stoul(row[3])) << row[0] << " " << row[1] << ": " << row[2];
  }
}

TEST(Hardware, EveryAnswerOfNvidiasOccupancyCalculatorHolds) {
  const auto rows = csv_rows("tests/data/hardware/occupancy.csv");
  ASSERT_EQ(rows.size(), 200U);
  for (const auto& row : rows) {
    const BlockNeeds needs{std::stoul(row[1]), static_cast<std::uint32_t>(std::stoul(row[2])),
                           std::stoul(row[3])};
    EXPECT_EQ(occupancy(card(row[0]), needs).blocks_per_multiprocessor, std::stoul(row[4]))
        << row[0] << " " << row[1] << " " << row[2] << " " << row[3];
  }
}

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

Footprint random_footprint(const Preset& preset) {
  const unsigned width = preset.multiprocessor.warp_width;
  const std::uint64_t mask = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
  Footprint footprint{LaneMask::first(width) - LaneMask{*rc::gen::arbitrary<bool>() ? mask : 0},
                      *rc::gen::element(1U, 2U, 4U, 8U, 16U)};
  for (const unsigned lane : footprint.active)
    footprint.address[lane] = Address{footprint.bytes} * *rc::gen::inRange(0U, 400U);
  return footprint;
}

TEST(Properties, TransactionsCoverEachLaneOnce) {
  EXPECT_TRUE(rc::check([] {
    const Preset& preset = card(*rc::gen::elementOf(builtin_preset_ids()));
    const Footprint footprint = random_footprint(preset);
    Transactions out;
    coalesce(footprint, preset.coalescing, *rc::gen::element(Load, Store), out);
    LaneMask served;
    std::set<Address> words;
    for (const Transaction& transaction : out) {
      RC_ASSERT(transaction.lanes.any() && (served & transaction.lanes).none());
      RC_ASSERT((transaction.address % transaction.bytes == 0));
      served |= transaction.lanes;
      for (const unsigned lane : transaction.lanes) {
        RC_ASSERT(footprint.address[lane] - transaction.address <= transaction.bytes - footprint.bytes);
        words.insert(footprint.address[lane]);
      }
    }
    RC_ASSERT(served.bits == footprint.active.bits);
    RC_ASSERT(distinct_bytes(footprint) == words.size() * footprint.bytes);
  }));
}

TEST(Properties, TheQuickAndTheDetailedBankCountsAgree) {
  EXPECT_TRUE(rc::check([] {
    const Preset& preset = card(*rc::gen::elementOf(builtin_preset_ids()));
    const Footprint footprint = random_footprint(preset);
    const AccessKind kind = *rc::gen::element(Load, Store, Atomic);
    const unsigned passes = bank_passes(footprint, preset.banks, kind);
    const BankDetail detail = bank_detail(footprint, preset.banks, kind);
    RC_ASSERT(detail.passes == passes);
    RC_ASSERT(least_bank_passes(footprint, preset.banks, kind) <= passes);
    for (const unsigned lane : footprint.active) RC_ASSERT(unsigned{detail.pass[lane]} < passes);
  }));
}

#undef AT

}  // namespace
}  // namespace warpwalk
