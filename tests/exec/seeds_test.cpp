// A seed changes the order of blocks and warps.
#include <gtest/gtest.h>

#include <set>

#include "tests/support/run_ptx.h"

namespace warpwalk::test {
namespace {

TEST(Seeds, ShuffleEveryBlockIntoExactlyOneTurn) {
  const std::string kernel =
      ptx_kernel("atom.global.add.u32 %r2, [%out], 1; add.u32 %r2, %r2, 1; st.u32 [%mine+4], %r2;");
  for (const std::uint32_t blocks : {2U, 7U, 64U, 100U}) {
    std::vector<std::uint32_t> turns = words_of(run_ptx(
        kernel, {.grid = {blocks}, .block = {1}, .words = blocks + 1, .options = {Mode::Values}, .seed = 5}));
    turns.erase(turns.begin());
    EXPECT_TRUE(blocks < 7 || !std::ranges::is_sorted(turns));
    std::ranges::sort(turns);
    for (std::uint32_t at = 0; at < blocks; ++at) ASSERT_EQ(turns[at], at + 1);
  }
}

TEST(Seeds, GiveALostUpdateDifferentAnswers) {
  for (const Mode mode : {Mode::Values, Mode::Cycles}) {
    std::set<std::uint32_t> answers;
    for (std::uint64_t seed = 1; seed <= 6; ++seed)
      answers.insert(
          words_of(run_ptx(ptx_kernel("ld.u32 %r2, [%out]; add.u32 %r2, %r2, %t; st.u32 [%out], %r2;"),
                           {.grid = {20}, .block = {128}, .options = {mode}, .seed = seed}))[0]);
    EXPECT_GE(answers.size(), 3);
  }
}

}  // namespace
}  // namespace warpwalk::test
