// The edits to LLVM IR and to PTX, on text, without the tools.
#include <gtest/gtest.h>

#include <random>

#include "core/base/text.h"
#include "core/compile/ir_edits.h"
#include "core/compile/metal.h"
#include "core/compile/ptx_peephole.h"

namespace warpwalk::ir {
namespace {

constexpr std::string_view kModule = R"(@table = addrspace(4) global i32 0
define void @k(ptr %to, ptr %from) #0 {
entry:
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 16, i1 false), !dbg !9, !tbaa !1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 16 %from, i64 12, i1 false)
  ret void
}
attributes #0 = { nounwind }
!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"kernel", i32 1}
!1 = !{!2, !2, i64 0, i64 16}
!2 = !{!8, i64 16, !"_ZTS1V"}
!3 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "a, \22b\22 \\", size: 128, align: 128, identifier: "_ZTS1V")
)";

std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

TEST(IrModule, PrintsWhatItReadAndFindsFields) {
  const Module module(kModule);
  EXPECT_EQ(module.print(), kModule);
  EXPECT_EQ(module.kernels(), std::set<std::string>{"k"});
  EXPECT_EQ(module.text(3, "name"), R"(a, "b" \)");
  EXPECT_EQ(module.field(3, "align"), "128");
  EXPECT_EQ(module.link(3, "scope"), -1);
}

TEST(IrEdits, CopyAsWideAsTheTypeOrElseBothPointersAllow) {
  Module module(kModule);
  DebugInfo debug(module, {});
  expand_copies(module.functions[0], debug);
  EXPECT_EQ(joined(module.functions[0].body), R"(entry:
  %ww.c1 = load <4 x i32>, ptr %from, align 16, !dbg !9
  store <4 x i32> %ww.c1, ptr %to, align 16, !dbg !9
  %ww.c2 = load <2 x i32>, ptr %from, align 8
  %ww.c3 = getelementptr inbounds i8, ptr %from, i64 8
  %ww.c4 = load i32, ptr %ww.c3, align 4
  store <2 x i32> %ww.c2, ptr %to, align 8
  %ww.c5 = getelementptr inbounds i8, ptr %to, i64 8
  store i32 %ww.c4, ptr %ww.c5, align 4
  ret void
)");
}

TEST(MetalRewrite, KeepsEveryLineOrRefusesWhateverTheTokens) {
  const std::vector<std::string_view> words = lines_of(
      "kernel\nvoid\nk\n(\n)\n{\n}\n[[\n]]\n,\n;\n<\n>\n*\n&\n.xy\n1.5h\n\"\nconstant\nthreadgroup\ndevice\n"
      "vertex\n[[kernel]]\n[[buffer(0)]]\n[[threads_per_grid]]\nkernel void k(\n) {");
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (std::size_t left = random() % 14; left > 0; --left) (text += words[random() % words.size()]) += '\n';
    try {
      const std::string rewritten = rewrite_metal(text, {"k.metal"}, {}).text;
      EXPECT_EQ(lines_of(before(rewritten, "\n#pragma")).size(), lines_of(text).size()) << text;
      ++accepted;
    } catch (const InputError& error) {
      EXPECT_EQ(error.diagnostics().at(0).place.file, "k.metal") << text;
    }
  }
  EXPECT_GT(accepted, 1500);
}

TEST(PtxPeephole, RemovesClutterButNothingThatIsStillRead) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"\t@%p1 bra \t$L__A;\n\tbra.uni \t$L__B;\n$L__A:\n\tret;\n$L__B:\n",
       "\t@!%p1 bra \t$L__B;\n\tret;\n$L__B:\n"},
      {"\tcvt.s64.s32 \t%rd1, %r1;\n\tshl.b64 \t%rd2, %rd1, 2;\n", "\tmul.wide.s32 \t%rd2, %r1, 4;\n"},
      {"\tmov.f32 \t%f1, 0f3F800000;\n\t// VAR 0 %f1\n", "\t// VAR 0 0f3F800000\n"},
      {"\tcvt.s64.s32 \t%rd1, %r1;\n\tshl.b64 \t%rd2, %rd1, 2;\n\t// VAR 0 %rd1\n", ""},
      {"\tbra.uni \t$L__A;\n\tret;\n$L__A:\n", ""},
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
}  // namespace warpwalk::ir
