// The edits to LLVM IR, on text, without the tools.
#include <gtest/gtest.h>

#include "core/compile/ir_copies.h"
#include "core/compile/opencl_printf.h"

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
  DebugTypes types(module);
  expand_copies(module.functions[0], types);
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

TEST(IrEdits, PrintfRepeatsAFormatOnlyForAVectorsLength) {
  Module module(R"(@s = addrspace(4) constant [27 x i8] c"%.1v2hlf %v99999999999d 5%\00", align 1
define void @k() {
entry:
  %n = call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @s)
}
declare i32 @printf(ptr addrspace(4), ...))");
  lower_opencl_printf(module);
  EXPECT_EQ(module.globals.at(0),
            R"(@s = addrspace(4) constant [28 x i8] c"%.1f,%.1f %v99999999999d 5%\00", align 1)");
}

}  // namespace
}  // namespace warpwalk::ir
