// The vendors' worked examples of coalescing, and what holds for any access.
#include "core/rules/coalescing.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/rules/cards.h"

namespace warpwalk::test {
namespace {

// "1x128 1x64 1x32", largest first.
std::string transactions(const std::string& id, unsigned bytes, AddressOf address,
                         AccessKind kind = AccessKind::Load) {
  Transactions out;
  coalesce(whole_warp(card(id), bytes, address), card(id).coalescing, kind, out);
  std::map<unsigned, unsigned, std::greater<>> counts;
  for (const Transaction& transaction : out) ++counts[transaction.bytes];
  std::string text;
  for (const auto& [size, count] : counts)
    text += (text.empty() ? "" : " ") + std::to_string(count) + "x" + std::to_string(size);
  return text;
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
    EXPECT_EQ(transactions("c2050", c.bytes, c.address, AccessKind::Store), c.sectors);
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
  coalesce(footprint, card("g80").coalescing, AccessKind::Load, out);
  EXPECT_EQ(out.size(), 1U);
  EXPECT_EQ(out.total_bytes(), 64U);
}

TEST(Coalescing, TransactionsCoverEachLaneOnce) {
  EXPECT_TRUE(rc::check([] {
    const Preset& preset = card(*rc::gen::elementOf(builtin_preset_ids()));
    const Footprint footprint = random_footprint(preset);
    Transactions out;
    coalesce(footprint, preset.coalescing, *rc::gen::element(AccessKind::Load, AccessKind::Store), out);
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

}  // namespace
}  // namespace warpwalk::test
