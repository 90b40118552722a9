// Reading PTX: what is refused, and what decoding works out.
#include <gtest/gtest.h>

#include "tests/support/run_ptx.h"
#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

ptx::Program decoded(const std::string& body, Build build = Build::Written) {
  return start_ptx(ptx_kernel(body), {.build = build}).plan().program();
}

ptx::Pc pc_on_line(const ptx::Program& program, int line) {
  return std::ranges::find(program.instructions, line, &ptx::Instruction::line) -
         program.instructions.begin();
}

TEST(Decoding, RefusesWhatItDoesNotKnowWithTheLineAndTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"frobnicate.u32 %r1;", "`frobnicate.u32` is not an instruction"},
      {"add.wobbly.u32 %r1, %r1, 1;", "because of `.wobbly`"},
      {"add %r1, %r1, 1;", "needs a type"},
      {"add.u32 %r1, %r1;", "too few operands"},
      {"add.u32 %r1, %r1, 1, 2;", "too many operands"},
      {"add.u32 %r1, %d1, 1;", "cannot take `%d1` as a u32"},
      {"add.u32 5, %r1, 1;", "must put its result in a register"},
      {"add.u32 %r1, %r99, 1;", "`%r99` is not declared"},
      {"ld.global.v4.u32 {%r1, %r2}, [%out];", "not supported with these modifiers and operands"},
      {"bra nowhere;", "there is no label `nowhere`"},
      {"call missing, ();", "calls `missing`, which is neither defined"},
      {"mov.u32 %r1, 0x;", "`0x` is not a number"},
      {"mov.u32 %r1 %r2;", "expected `,` or `;`"},
      {".local .b8 big[1000000];", "local memory may take at most"},
      {"/* open", "this comment never ends"},
  };
  for (const auto& [body, cause] : cases) {
    const std::string message = refusal_of([&, text = body] { decoded(text); });
    EXPECT_TRUE(message.starts_with("test.ptx:2: ") && message.find(cause) != std::string::npos) << message;
  }
}

TEST(Decoding, PointsAtTheSourceLineWhereThePtxHasOne) {
  EXPECT_EQ(refusal_of([] { start_ptx(".file 1 \"mine.cu\"\n" + ptx_kernel(".loc 1 17 3\nsuq.width;")); }),
            "mine.cu:17: `suq.width` is not an instruction that Warpwalk supports (line 4 of test.ptx)");
}

TEST(Decoding, GivesPlainNames) {
  EXPECT_EQ(ptx::plain_name("_Z4copyPfPKf"), "copy");
  EXPECT_EQ(ptx::plain_name("_Z6reduceIiLi16EEvPT_"), "reduce<int, 16>");
  EXPECT_EQ(ptx::plain_name("_ZN12_GLOBAL__N_14fillEPi"), "fill");
  EXPECT_EQ(ptx::plain_name("triton_add"), "triton_add");
}

TEST(Decoding, JoinsBranchesAtTheirPostDominatorWhateverTheLayout) {
  const ptx::Program program = decoded(
      "@%p0 bra cold;\nback: st.u32 [%mine], %r1;\nst.u32 [%mine], %r2; ret;\ncold: add.u32 %r1, %r1, 1; bra "
      "back;");
  EXPECT_EQ(program.instructions[pc_on_line(program, 2)].join, pc_on_line(program, 3));
}

TEST(Decoding, TheOptimisedBuildStartsLoadsEarlyButNotAcrossAStoreThatMayOverlap) {
  const ptx::Program program = decoded(
      "ld.global.u32 %r2, [%mine];\nadd.u32 %r3, %r2, 1;\nld.global.u32 %r4, [%mine+4];\nst.global.u32 "
      "[%mine], %r3;\n"
      "ld.global.u32 %r5, [%out];\nst.global.v2.u32 [%out], {%r4, %r5};",
      Build::Optimised);
  EXPECT_LT(pc_on_line(program, 4), pc_on_line(program, 3));
  EXPECT_GT(pc_on_line(program, 6), pc_on_line(program, 5));
}

TEST(Decoding, AVariableKeepsItsRegisterUntilItsMarkerEndsIt) {
  const ptx::Program program =
      decoded("mov.u32 %r2, 5; // VAR 0 %r2\nmov.u32 %r3, 6;\nst.u32 [%mine], %r3; // VAR 0 ?");
  ASSERT_EQ(program.variables.size(), 1);
  EXPECT_EQ(program.variables[0].first, pc_on_line(program, 3));
  EXPECT_EQ(program.variables[0].end, pc_on_line(program, 4) + 1);
  EXPECT_NE(program.variables[0].place.row, program.instructions[pc_on_line(program, 3)].operands[0].row);
}

}  // namespace
}  // namespace warpwalk::test
