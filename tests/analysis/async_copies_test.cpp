// Shared memory may be used only once the thread that copies to it has waited for the copy.
#include <gtest/gtest.h>

#include "tests/support/run_ptx.h"

namespace warpwalk::test {
namespace {

// Each thread's own words of two tiles are at %r4 and %r4+256, and a thread of the other warp has %r5.
std::vector<Finding> check_copies(const std::string& body, Build build = Build::Written) {
  const std::string tiles =
      ".shared .align 4 .b8 tiles[512]; mov.u32 %r3, tiles; mad.lo.u32 %r4, %t, 4, %r3; xor.b32 %r5, %r4, "
      "128; ";
  return run_ptx(ptx_kernel(tiles + body + " st.global.u32 [%mine], %r2;"),
                 {.preset = "h100", .block = {64}, .words = 64, .options = {.check = true}, .build = build})
      .findings();
}

const std::string kCopyFirst = "cp.async.ca.shared.global [%r4], [%mine], 4; ";
const std::string kCopySecond = "cp.async.ca.shared.global [%r4+256], [%mine], 4; ";
const std::string kCommit = "cp.async.commit_group; ";
const std::string kTwoGroups = kCopyFirst + kCommit + kCopySecond + kCommit;
const std::string kReadOwn = "\nld.shared.u32 %r2, [%r4];";

TEST(AsyncCopies, AUseBeforeTheWaitIsARace) {
  for (const std::string& body : {
           kCopyFirst + kReadOwn,
           kCopyFirst + kCommit + "bar.sync 0;" + kReadOwn,
           kCopyFirst + "cp.async.wait_group 0;" + kReadOwn,  // It was never committed.
           kTwoGroups + "cp.async.wait_group 2;" + kReadOwn,
           kTwoGroups + "cp.async.wait_group 1;\nld.shared.u32 %r2, [%r4+256];",
           kCopyFirst + "\nst.shared.u8 [%r4+3], 1;",
           kCopyFirst +
               "bar.sync 0; cp.async.wait_all;\nsetp.lt.u32 %p0, %t, 32; @%p0 ld.shared.u32 %r2, [%r5];",
       }) {
    const std::vector<Finding> findings = check_copies(body);
    ASSERT_EQ(findings.size(), 1) << body;
    EXPECT_EQ(findings[0].kind, "race");
    EXPECT_EQ(findings[0].lines, (std::vector{3, 2}));
  }
  EXPECT_EQ(check_copies(kCopyFirst + kReadOwn).at(0).message,
            "Thread 0 of block 0 reads `tiles + 0 bytes` on line 3, but the asynchronous copy by thread 0 of "
            "block 0 on line 2 may still be writing it.");
}

TEST(AsyncCopies, AUseAfterTheWaitPassesInBothBuilds) {
  for (const Build build : {Build::Written, Build::Optimised})
    for (const std::string& body : {
             kCopyFirst + "cp.async.wait_all;" + kReadOwn,
             kTwoGroups + "cp.async.wait_group 1;" + kReadOwn,
             kCopyFirst + kCommit + kCommit + "cp.async.wait_group 1; cp.async.wait_group 5;" + kReadOwn,
             kTwoGroups + "cp.async.wait_group 0; bar.sync 0; ld.shared.u32 %r2, [%r5+256];",
         })
      EXPECT_TRUE(check_copies(body, build).empty()) << body;
}

}  // namespace
}  // namespace warpwalk::test
