// The vendors' worked examples of bank conflicts, and what holds for any access.
#include "core/rules/banks.h"

#include <gtest/gtest.h>

#include "core/preset/edit.h"
#include "tests/rules/cards.h"

namespace warpwalk::test {
namespace {

using enum AccessKind;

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

TEST(Banks, TheQuickAndTheDetailedBankCountsAgree) {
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

}  // namespace
}  // namespace warpwalk::test
