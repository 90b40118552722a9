// The scene format, and how its arguments reach a kernel.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <filesystem>

#include "core/base/text_file.h"
#include "core/proposal/proposal.h"
#include "core/scene/layout.h"
#include "core/scene/scene_writer.h"
#include "tests/support/refusal.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

using Numbers = std::vector<double>;

const std::string kScenes = "tests/data/scenes/";
const std::string kKernels = "source: " + kScenes + "kernels.cu\ndefines: {SCALE: 1}\n";
const std::string kTwice = kKernels + "kernel: twice\ngrid: 1\nblock: 4\n";

Numbers filled(const std::string& buffer) {
  const Prepared prepared = test::prepare_yaml(kTwice + "args: {data: " + buffer + "}");
  return numbers_of(prepared.buffers[0], prepared.memory);
}

TEST(Scene, TheStoredSampleMeetsItsOwnExpectations) {
  const test::Result result = test::run(load_scene(kScenes + "format1.yaml"));
  ASSERT_EQ(result.verdicts.size(), 5U);
  for (const Verdict& verdict : result.verdicts) EXPECT_TRUE(verdict.met) << verdict.message;
  EXPECT_EQ(result.run.plan().occupancy.registers_per_thread, 40U);
  EXPECT_EQ(result.run.plan().occupancy.carve_out, 32768U);
  EXPECT_EQ(result.numbers("m.elements").size(), 8U);
}

TEST(Scene, WritesBackWhatItRead) {
  const Scene steps = load_scene(kScenes + "steps_format1.yaml");
  EXPECT_EQ(to_yaml(steps), read_text_file(steps.file));
  const Scene scene = load_scene(kScenes + "format1.yaml");
  EXPECT_TRUE(test::run(parse_scene(to_yaml(scene, "tests/moved.yaml"), "tests/moved.yaml")).passed());
}

TEST(Scene, AnyCodeSurvivesBeingSaved) {
  EXPECT_TRUE(rc::check([] {
    Scene scene;
    scene.code = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a:#\"\\- \t\n\n")));
    RC_ASSERT(parse_scene(to_yaml(scene), "f").code == scene.code);
  }));
}

TEST(Scene, FillsBuffersAsTheContractSays) {
  EXPECT_EQ(filled("{count: 6, fill: {random: 100, seed: 1}}"), (Numbers{94, 92, 10, 82, 25, 74}));
  EXPECT_EQ(filled("{COUNT: 5e0, Fill: IOTA}"), (Numbers{0, 1, 2, 3, 4}));
  EXPECT_EQ(filled("{count: 5, type: f16, fill: [1.5, -2]}"), (Numbers{1.5, -2, 1.5, -2, 1.5}));
  EXPECT_EQ(filled("{count: 258, type: u8, fill: iota}")[257], 1);
  EXPECT_EQ(filled("{count: 200000, fill: [1, 2, 3]}")[199'999], 2);
  EXPECT_EQ(filled("[7, 8]"), (Numbers{7, 8}));
  EXPECT_EQ(filled("{fill: {file: tests/data/arrays/fortran_big_endian.npy}}"), (Numbers{0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(filled("{count: 4, fill: {file: tests/data/arrays/palette.png}}"), (Numbers{76, 150, 29, 255}));
}

TEST(Scene, SavedBuffersFillTheSameBuffers) {
  const std::string folder = testing::TempDir() + "warpwalk saved é";
  Scene scene = load_scene(kScenes + "format1.yaml");
  const test::Result result = test::run(scene);
  save_buffers(result.prepared.buffers, result.memory, folder);
  scene.args[1].fill = {.kind = Fill::Kind::File, .file = folder + "/particles.npy"};
  const Prepared again = prepare(scene, preset_for(scene));
  EXPECT_EQ(numbers_of(again.buffers[1], again.memory), result.numbers("particles"));
  EXPECT_EQ(read_array_file(folder + "/m.elements.npy").shape, (std::vector<std::uint64_t>{4, 2}));
  EXPECT_EQ(npy_file_name("../up"), ".._up.npy");
  std::filesystem::remove_all(folder);
}

TEST(Scene, ArgumentsMayBeListedOrShared) {
  const std::string add = kKernels + "kernel: add\ngrid: 1\nblock: 2\nargs: ";
  EXPECT_EQ(test::run_yaml(add + "[{count: 2}, [1, 2], [10, 20], {type: i32, value: 2}]").numbers("arg0"),
            (Numbers{11, 22}));
  EXPECT_EQ(test::run_yaml(add + "{n: 2, c: a, A: [1, 2, 4], b: {buffer: a, offset: 4}}").numbers("A"),
            (Numbers{3, 6, 4}));
}

TEST(Scene, PtxTakesArgumentsInOrder) {
  const std::string ptx = R"(.version 7.0
.target sm_80
.address_size 64
.visible .entry _Z3putPff(.param .u64 p0, .param .b32 p1) {
  .reg .b64 %rd<2>;
  .reg .b32 %r<2>;
  ld.param.u64 %rd1, [p0];
  ld.param.b32 %r1, [p1];
  st.global.b32 [%rd1], %r1;
  ret;
})";
  const std::string launch = "kernel: put\ngrid: 1\nblock: 1\nargs: ";
  EXPECT_EQ(test::run_code("ptx", ptx, launch + "{out: {type: f32, count: 1}, v: 1.5}").numbers("out"),
            Numbers{1.5});
  EXPECT_TRUE(test::refuses([&] { test::run_code("ptx", ptx, launch + "[{count: 1}, 1]"); },
                            "`arg0` needs a `type`"));
}

TEST(Scene, ReportsMissedExpectations) {
  const test::Result result =
      test::run_yaml(kTwice +
                     "args: {data: [1, 2, 3, 4]}\n"
                     "expect: {buffers: {data: [2, 4, 7, 9]}, at_most: {global_load_requests: 0}}");
  EXPECT_FALSE(result.passed());
  EXPECT_EQ(result.verdicts.at(0).message, "`data[2]` is 6, not 7; 2 of 4 values differ.");
  EXPECT_EQ(result.verdicts.at(1).message, "`global_load_requests` is 1, over the ceiling of 0.");
}

TEST(Scene, ExpectingNoFindingsRunsTheCheck) {
  const std::string racy = "__global__ void k(int* sum) { *sum += threadIdx.x; }",
                    launch = "grid: 1\nblock: 64\nargs: {sum: {count: 1}}\n";
  EXPECT_TRUE(test::run_code("cuda", racy, launch).passed());
  EXPECT_TRUE(test::run_code("cuda", racy, launch + "expect: {findings: none}").found().starts_with("race"));
}

TEST(Scene, RefusesBadScenesWithTheirLineAndCause) {
  const std::string add = kKernels + "kernel: add\ngrid: 1\nblock: 1\nargs: {c: [0, 0], a: c, b: c, ";
  const std::pair<std::string, const char*> cases[] = {
      {"", "the file is empty"},
      {"__global__ void k() {}", "this is not a scene"},
      {"format: 2", "reads formats up to 1"},
      {kTwice + "arg: {}", "scene.yaml:6:1: unknown key `arg`; did you mean `args`?"},
      {"code: x\ngrid: 1\nblock: 1", "needs `language`"},
      {"source: nowhere.cu\ngrid: 1\nblock: 1", "scene.yaml:1:9: nowhere.cu: no such file"},
      {kKernels + "grid: 8x8\nblock: 1", "a list such as `[8, 8]`"},
      {kKernels + "grid: 0\nblock: 1", "at least 1"},
      {kKernels + "grid: 1\nblock: 1", "choose `add`, `twice` or `weigh`"},
      {kKernels + "grid: 1\nblock: 1\nkernel: twise", "did you mean `twice`?"},
      {kKernels + "grid: 1\nblock: 2048\nkernel: twice\nargs: [[1, 2]]", "scene.yaml:4"},
      {kTwice, "`args` lacks `data`"},
      {kTwice + "args: [1, 2]", "has 1 parameter (`data`), but `args` gives 2"},
      {kTwice + "args: {dta: 1}", "did you mean `data`?"},
      {kTwice + "args: {data: 4}", "is a pointer, so it needs a buffer"},
      {kTwice + "args: {data: {count: 1,000}}", "no comma"},
      {kTwice + "args: {data: {count:4}}", "a space after the colon"},
      {kTwice + "args: {data: {count: 1e12}}", "--max-memory"},
      {kTwice + "args: {data: {count: 1, fill: [1, 2]}}", "its list has 2"},
      {kTwice + "args: {data: {count: 1, type: u8, fill: 300}}", "300 is not one"},
      {kTwice + "args: {data: {count: 5, fill: {file: tests/data/arrays/matrix.npy}}}",
       "has 6 numbers, but `data` holds 5"},
      {kTwice + "args: [[1, 2]]\nvariables: {weight: 1}", "did you mean `weights`?"},
      {kTwice + "args: [[1, 2]]\nvariables: {weights: [1, 2, 3, 4, 5]}", "holds 4 elements"},
      {kTwice + "args: [[1, 2]]\ncarve_out: 5", "`carve_out` on the"},
      {kTwice + "args: [[1, 2]]\nexpect: {at_most: {cycle: 5}}", "did you mean `cycles`?"},
      {kTwice + "args: [[1, 2]]\nexpect: {at_most: {cycles: 5}}", "needs --mode cycles"},
      {add + "n: 1.5}", "cannot hold 1.5"},
      {add + "n: {count: 1}}", "needs a number"}};
  for (const auto& [yaml, message] : cases)
    EXPECT_TRUE(test::refuses([&] { test::run_yaml(yaml); }, message)) << yaml;
}

TEST(Proposal, RunsTextbookKernelsInBoundsButHidesNoMistake) {
  const std::string file = kScenes + "book_kernels.cu";
  const std::vector<KernelSignature> kernels = kernels_of(bare_scene(file, Language::Cuda));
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

}  // namespace
}  // namespace warpwalk
