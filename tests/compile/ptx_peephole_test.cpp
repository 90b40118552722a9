// The removal of llc's clutter, on text, without the tools.
#include "core/compile/ptx_peephole.h"

#include <gtest/gtest.h>

#include "core/base/text.h"

namespace warpwalk {
namespace {

TEST(PtxPeephole, RemovesClutterButNothingThatIsStillRead) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"\t@%p1 bra \t$L__A;\n\tbra.uni \t$L__B;\n$L__A:\n\tret;\n$L__B:\n",
       "\t@!%p1 bra \t$L__B;\n\tret;\n$L__B:\n"},
      {"\tcvt.s64.s32 \t%rd1, %r1;\n\tshl.b64 \t%rd2, %rd1, 2;\n", "\tmul.wide.s32 \t%rd2, %r1, 4;\n"},
      {"\tmov.f32 \t%f1, 0f3F800000;\n\t// VAR 0 %f1\n", "\t// VAR 0 0f3F800000\n"},
      {"\tcvt.s64.s32 \t%rd1, %r1;\n\tshl.b64 \t%rd2, %rd1, 2;\n\t// VAR 0 %rd1\n", ""},
      {"\tbra.uni \t$L__A;\n\tret;\n$L__A:\n", ""},
      // As inline assembly may be written.
      {"\tmov.u32 %r1, 0; st.u32 [%rd1], 7;\n", ""},
      {"\tcvt.s64.s32 %rd1, %r1; trap;\n\tshl.b64 \t%rd2, %rd1, 2;\n", ""},
      {"\tnot.pred %q2, %q1;\n\t@%q2 bra DONE;\n", ""},
  };
  const Place place;
  for (const auto& [before, after] : cases) {
    std::vector<PtxLine> body;
    for (const std::string_view line : lines_of(before))
      body.push_back({std::string(line), is_ptx_label(line) || is_ptx_comment(line) ? nullptr : &place});
    remove_clutter(body);
    std::string text;
    for (const PtxLine& line : body) text += line.text + "\n";
    EXPECT_EQ(text, after.empty() ? before : after);
  }
}

}  // namespace
}  // namespace warpwalk
