// The race check's memory forgets nothing when it is packed.
#include "core/analysis/shadow.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "tests/support/run_ptx.h"

namespace warpwalk::test {
namespace {

std::string marks_of(const Shadow::Cell& cell) { return {reinterpret_cast<const char*>(&cell), sizeof cell}; }

TEST(Shadow, RemembersEveryByteThroughPackingAndSplitting) {
  std::mt19937 random(1);
  Shadow shadow;
  std::map<Address, Shadow::Cell> plain;
  for (Stamp stamp = 1; stamp < 3000; ++stamp) {
    const unsigned bytes = 1U << random() % 4, which = random() % 3;
    const Address start = random() % (700U << Shadow::kPageBits) / 8 * 8;
    for (ThreadId thread = 0, threads = random() % 16 == 0 ? 600 : 5; thread < threads; ++thread) {
      const Address address = start + Address{thread} * bytes;
      const auto mark = [&](Shadow::Cell& cell) {
        (which == 0 ? cell.write : cell.others[which - 1]) = {stamp + thread, stamp, 3};
      };
      const std::span<Shadow::Cell> cells = shadow.open(address, bytes).cells_for(address, bytes);
      for (unsigned byte = 0; byte < bytes; ++byte) {
        ASSERT_EQ(marks_of(cells[byte * cells.size() / bytes]), marks_of(plain[address + byte]));
        mark(plain[address + byte]);
      }
      std::ranges::for_each(cells, mark);
    }
  }
}

TEST(Shadow, TakesLittleForTheAddressesThatItSkips) {
  Shadow shadow;
  shadow.open(Address{64} << 30, 4);
  EXPECT_LT(shadow.bytes_held(), 1U << 20);
}

TEST(Shadow, FindsARaceOnBytesThatWerePackedLongAgoInUnderEightBytesEach) {
  constexpr std::uint32_t kThreads = 1 << 17, kBytes = 16 * kThreads;
  std::string body = "mad.wide.u32 %mine, %t, 16, %out; ";
  for (int byte = 0; byte < 16; ++byte) body += "st.u8 [%mine+" + std::to_string(byte) + "], %t; ";
  body += "\nsetp.eq.u32 %p0, %t, " + std::to_string(kThreads - 1) + "; @%p0 ld.u8 %r2, [%out+85];";
  const warpwalk::Run run =
      run_ptx(ptx_kernel(body), {"h100", {kThreads / 256}, {256}, kBytes / 4, {Mode::Values, true}});
  ASSERT_EQ(run.findings().size(), 1U);
  EXPECT_EQ(run.findings()[0].witnesses[1].lane, 85U / 16);
  EXPECT_LT(run.bytes_held() - kBytes, 8U * kBytes);
}

}  // namespace
}  // namespace warpwalk::test
