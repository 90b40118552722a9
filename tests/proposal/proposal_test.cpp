// The launches that are proposed for bare kernels.
#include <gmock/gmock.h>

#include <filesystem>

#include "core/proposal/proposal.h"
#include "core/proposal/written_launch.h"
#include "core/scene/outcome.h"
#include "core/scene/scene_writer.h"
#include "core/scene/signatures.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

const std::string kScenes = "tests/data/scenes/";

TEST(Proposal, RunsTextbookKernelsInBoundsButHidesNoMistake) {
  const std::string file = kScenes + "book_kernels.cu";
  const std::vector<KernelSignature> kernels =
      compile(source_of(bare_scene(file, Language::Cuda)), Build::Optimised).kernels;
  ASSERT_EQ(kernels.size(), 12U);
  for (const KernelSignature& kernel : kernels) {
    const std::string yaml = to_yaml(open_scene(file, "toy", kernel.name).scene);
    const test::Result result = test::run_yaml(yaml, {.preset = "toy", .mode = Mode::Values, .check = true});
    EXPECT_EQ(result.found(),
              kernel.name == "off_by_one" ? "out_of_bounds " + std::to_string(kernel.line + 2) : "")
        << yaml;
    EXPECT_GE(result.run.plan().launch.block.volume(), 64U) << yaml;
  }
  EXPECT_EQ(open_scene(file, "toy", "padded_stencil").remarks.size(), 1U);
  EXPECT_LE(open_scene(file, "g80", "transpose_by_strips").scene.block.volume(), 512U);
}

TEST(Proposal, FindsTheBlockThatAKernelWasWrittenFor) {
  const std::pair<std::string, std::uint32_t> cases[] = {
      {"warp_for_each_row", 32}, {"baked_in_size", 512}, {"odd_tile", 100},       {"ranked", 64},
      {"two_each", 64},          {"row_each", 64},       {"racy_at_any_size", 64}};
  for (const auto& [kernel, threads] : cases) {
    const Scene scene = open_scene(kScenes + "fixed_sizes.cu", "toy", kernel).scene;
    EXPECT_EQ(scene.block.x, threads) << kernel;
    const std::string found =
        test::run(scene, {.preset = "toy", .mode = Mode::Values, .check = true}).found();
    EXPECT_EQ(found.substr(0, 4), kernel == "racy_at_any_size" ? "race" : "") << kernel;
  }
}

TEST(Proposal, FitsABlockToATinySharedArray) {
  Scene scene = bare_scene("tiny.cu", Language::Cuda);
  scene.code =
      "__global__ void f(int* p) { __shared__ int s[5]; s[threadIdx.x] = 1; __syncthreads(); p[threadIdx.x] "
      "= s[4 - threadIdx.x]; }";
  EXPECT_EQ(propose(scene, preset_for(scene)).scene.block.x, 5U);
}

TEST(Proposal, PassesOverTheKernelThatCubsHeaderBrings) {
  if (std::filesystem::exists("/usr/include/cuda/__cccl_config")) GTEST_SKIP() << "this CUB is too new";
  Scene scene = bare_scene("cub.cu", Language::Cuda);
  scene.code = "#include <cub/cub.cuh>\n__global__ void mine(int* p) { *p = 1; }\nint main() {}";
  EXPECT_EQ(choose_kernel(compile(source_of(scene), Build::Optimised).kernels, "", {}).name, "mine");
}

TEST(Proposal, KeepsARadiusAndALevelSmall) {
  Scene scene = bare_scene("small.cu", Language::Cuda);
  scene.code = "__global__ void f(int* out, int r, int currLevel) { out[threadIdx.x] = r + currLevel; }";
  EXPECT_THAT(to_yaml(propose(scene, preset_for(scene)).scene), testing::HasSubstr("r: 2\n  currLevel: 1\n"));
}

TEST(Proposal, TakesTheFirstOfOverloadedKernelsAndKeepsAChosenOne) {
  Scene scene = bare_scene("overloads.cu", Language::Cuda);
  scene.code =
      "__global__ void f(int* out) { out[threadIdx.x] = 1; }\n__global__ void f(float* out) { "
      "out[threadIdx.x] = 1; }\n";
  EXPECT_EQ(propose(scene, preset_for(scene)).scene.kernel, "f(int*)");
  scene.kernel = "_Z1fPf";
  EXPECT_EQ(propose(scene, preset_for(scene)).scene.kernel, "f(float*)");
}

Scene proposed_for(const std::string& code) {
  Scene scene = bare_scene("bare.cu", Language::Cuda);
  scene.code = code;
  return propose(scene, preset_for(scene)).scene;
}

std::string found_in(const Scene& scene) {
  return test::run_yaml(to_yaml(scene), {.preset = "toy", .mode = Mode::Values, .check = true}).found();
}

TEST(Proposal, TriesASmallSquareBlockBeforeLargeOnesUseUpItsTime) {
  const Scene scene = proposed_for(R"(__global__ void k(const float* a, const float* b, float* c, int n) {
    int row = blockIdx.y * 4 + threadIdx.y, col = blockIdx.x * 4 + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
  })");
  EXPECT_EQ(scene.block, (Dim3{4, 4}));
}

TEST(Proposal, FitsEachBufferAndTheGridToWhatTheKernelUses) {
  const struct {
    const char *kernel, *launch;
  } cases[] = {{"beyond_a_constant", "in: {count: 100000, fill: iota}\n  out: {count: 4}"},
               {"behind_a_halo", "block: 24\nargs:\n  in: {count: 100, offset: 8,"},
               {"written_out", "grid: 2\nblock: 5\nargs:\n  out: {count: 9}\n  n: 9\n  gain: 0.5"},
               {"masked", "taps: {count: 5, fill: {random: 10, seed: 2}}\n  n: 256\n  m: 5"},
               {"warp_for_each", "grid: 8\nblock: 64\nargs:\n  sums: {count: 16}"},
               {"flat_square", "grid: 4\nblock: 64\nargs:\n  out: {count: 256}\n  n: 16"},
               {"oblong_tile", "block: [64, 4]"},
               {"scatter", "where: {count: 256, fill: iota}"},
               {"count_letters", "text: {count: 256, fill: [112, 97,"},
               {"constant_mask", "variables:\n  weights: {fill: {random: 4, seed: 1}}"}};
  for (const auto& [kernel, launch] : cases) {
    const Scene scene = open_scene(kScenes + "own_launches.cu", "toy", kernel).scene;
    EXPECT_THAT(to_yaml(scene), testing::HasSubstr(launch));
    EXPECT_EQ(found_in(scene), "") << to_yaml(scene);
  }
}

TEST(Proposal, LeavesAReadBeforeTheStartAsAFindingThatNamesTheGuess) {
  const std::string kernel =
      "__global__ void f(int* p, int* q) { q[threadIdx.x] = p[(int)threadIdx.x - 1]; }\n";
  EXPECT_EQ(found_in(proposed_for(kernel)), "");
  const Scene scene = proposed_for(kernel + "void g(int* p, int* q) { f<<<1, 32>>>(p, q); }");
  const Outcome outcome = run_scene(scene, preset_for(scene));
  ASSERT_EQ(outcome.findings.size(), 1U);
  EXPECT_THAT(outcome.findings[0].message, testing::HasSubstr("are a guess"));
}

TEST(Proposal, TakesNoProductsFirstValueForAConstant) {
  const Source source{.text = "int n = 1; for (int side : sides) n *= side; k<<<1, 32>>>(n);"};
  EXPECT_EQ(written_launch(source, "k").value_or(WrittenLaunch{}).arguments.at(0).value, std::nullopt);
}

TEST(Proposal, KeepsAWindowsStepAndAPlanesIndexSmall) {
  EXPECT_THAT(
      to_yaml(proposed_for("__global__ void f(int* out, int window, int stride, int dilation, int i) {"
                           "out[threadIdx.y * 8 + threadIdx.x] = window + stride + dilation + i; }")),
      testing::HasSubstr("window: 3\n  stride: 1\n  dilation: 1\n  i: 1\n"));
}

TEST(Proposal, PassesOverAWrittenLaunchThatNoGpuWouldTake) {
  for (const std::string launch : {"dim3(1 << 30, 1 << 30, 16), 64", "2, 1 << 29"})
    EXPECT_EQ(proposed_for("__global__ void f(int* p) { p[threadIdx.x] = 1; }\nvoid g(int* p) { f<<<" +
                           launch + ">>>(p); }")
                  .block.x,
              64U);
}

TEST(Proposal, ShowsAGuardThatTheFilesOwnLaunchNeeds) {
  EXPECT_EQ(
      found_in(proposed_for("__global__ void f(int* p, int n) { p[blockIdx.x * 64 + threadIdx.x] = n; }\n"
                            "void g(int* p) { f<<<2, 64>>>(p, 100); }")),
      "out_of_bounds 1");
}

TEST(Proposal, WorksOutTheConstantsOfAWrittenLaunch) {
  const Source source{.text = R"(#define SIDE (1 << 3) // k<<<9, 9>>>(
    const size_t kLoop = kLoop + kLoop, kCount = 100ULL;
    int main() {
      dim3 threads(SIDE, SIDE / 3), blocks = dim3((kCount + threads.x - 1) / threads.x, ceil(kCount / 8.0));
      k<float, 2> /* here */ <<<blocks, threads, 0>>>(&a[1], f(1, 2), kLoop, -(float)kCount / 8, N);
    })",
                      .defines = {"N=7"}};
  const std::optional<WrittenLaunch> launch = written_launch(source, "k<float, 2>");
  ASSERT_TRUE(launch && launch->arguments.size() == 5);
  EXPECT_TRUE(launch->grid == (Dim3{13, 13}) && launch->block == (Dim3{8, 2}));
  EXPECT_TRUE(launch->arguments[0].is_offset && !launch->arguments[1].value && !launch->arguments[2].value);
  EXPECT_EQ(launch->arguments[3].value, -12.5);
  EXPECT_EQ(launch->arguments[4].value, 7);
  for (std::size_t size = 0; size < source.text.find(">>>(&"); ++size)
    EXPECT_FALSE(written_launch({.text = source.text.substr(0, size)}, "k"));
}

TEST(Proposal, FillsInThePointersInsideABuffer) {
  for (const char* kernel :
       {"add_2d", "row_sums", "two_rows_each", "in_a_struct", "through_a_struct", "lengths_only"}) {
    const std::string yaml = to_yaml(open_scene(kScenes + "row_pointers.cu", "toy", kernel).scene);
    EXPECT_EQ(test::run_yaml(yaml, {.preset = "toy", .mode = Mode::Values, .check = true}).found(), "")
        << yaml;
  }
  EXPECT_THAT(open_scene(kScenes + "row_pointers.cu", "toy", "last_of_each").remarks,
              testing::Contains(testing::HasSubstr("may be guessed wrong")));
}

}  // namespace
}  // namespace warpwalk
