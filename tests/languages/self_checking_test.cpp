// Kernels that check each built-in function themselves, line by line.
#include <gtest/gtest.h>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

const std::string kCheckedFiles = "tests/data/languages/";

struct CheckedFile {
  std::string name, file, language;
  int threads = 1;
  std::string preset = "h100";
};
void PrintTo(const CheckedFile& checked, std::ostream* out) { *out << checked.name; }

class SelfChecking : public testing::TestWithParam<CheckedFile> {};

// See checks.h in the data folder.
TEST_P(SelfChecking, EveryCheckRunsAndHoldsInBothBuilds) {
  const CheckedFile& checked = GetParam();
  const std::string text = read_text_file(kCheckedFiles + checked.file);
  const std::string scene = "source: " + kCheckedFiles + checked.file + "\nlanguage: " + checked.language +
                            "\ngrid: 1\nblock: " + std::to_string(checked.threads) +
                            "\nargs: {lines: {count: 256}, scratch: {count: 256}, zero: 0}";
  for (const bool as_written : {false, true}) {
    const test::Result result = test::run_yaml(scene, {.preset = checked.preset, .check = as_written});
    EXPECT_EQ(result.found(), "");
    const std::vector<double> marks = result.numbers("lines");
    for (std::size_t number = 1; const std::string_view line : lines_of(text)) {
      const bool is_check = !line.starts_with('#') && (contains(line, "EXPECT(") || contains(line, "NEAR(") ||
                                                       contains(line, "WITHIN(") || contains(line, "FAST("));
      EXPECT_EQ(marks.at(number), is_check ? 1 : 0)
          << (as_written ? "written, " : "optimised, ") << number << ":" << line;
      ++number;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Languages, SelfChecking,
                         testing::Values(CheckedFile{"CudaMath", "shared_math.txt", "cuda", 1, "m1"},
                                         CheckedFile{"CudaIntrinsics", "intrinsics.cu", "cuda"},
                                         CheckedFile{"CudaProgram", "program.cu", "cuda"},
                                         CheckedFile{"CudaWarps32", "warps.cu", "cuda", 128},
                                         CheckedFile{"CudaMatrices", "matrices.cu", "cuda", 128},
                                         CheckedFile{"HipWarps64", "warps.cu", "hip", 128, "mi300x"},
                                         CheckedFile{"HipProgram", "hip.hip", "hip", 128, "mi300x"},
                                         CheckedFile{"OpenClMath", "shared_math.txt", "opencl", 1, "m1"},
                                         CheckedFile{"OpenClBuiltIns", "built_ins.cl", "opencl"},
                                         CheckedFile{"OpenClGroups32", "groups.cl", "opencl", 128},
                                         CheckedFile{"OpenClGroups64", "groups.cl", "opencl", 128, "mi300x"},
                                         CheckedFile{"MetalMath", "shared_math.txt", "metal", 1, "m1"},
                                         CheckedFile{"MetalBuiltIns", "built_ins.metal", "metal", 1, "m1"},
                                         CheckedFile{"MetalGroups32", "groups.metal", "metal", 128, "m1"},
                                         CheckedFile{"MetalGroups64", "groups.metal", "metal", 128,
                                                     "mi300x"}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace warpwalk
