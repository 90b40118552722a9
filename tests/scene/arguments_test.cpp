// How a scene's arguments reach a kernel.
#include <gtest/gtest.h>

#include <filesystem>

#include "core/base/array_file.h"
#include "core/scene/scene_writer.h"
#include "tests/scene/samples.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

Numbers filled(const std::string& buffer) {
  const Prepared prepared = test::prepare_yaml(kTwice + "args: {data: " + buffer + "}");
  return numbers_of(prepared.buffers[0], prepared.memory);
}

TEST(Arguments, FillBuffersAsTheContractSays) {
  EXPECT_EQ(filled("{count: 6, fill: {random: 100, seed: 1}}"), (Numbers{94, 92, 10, 82, 25, 74}));
  EXPECT_EQ(filled("{COUNT: 5e0, Fill: IOTA}"), (Numbers{0, 1, 2, 3, 4}));
  EXPECT_EQ(filled("{count: 5, type: f16, fill: [1.5, -2]}"), (Numbers{1.5, -2, 1.5, -2, 1.5}));
  EXPECT_EQ(filled("{count: 258, type: u8, fill: iota}")[257], 1);
  EXPECT_EQ(filled("{count: 200000, fill: [1, 2, 3]}")[199'999], 2);
  EXPECT_EQ(filled("[7, 8]"), (Numbers{7, 8}));
  EXPECT_EQ(filled("{fill: {file: tests/data/arrays/fortran_big_endian.npy}}"), (Numbers{0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(filled("{count: 4, fill: {file: tests/data/arrays/palette.png}}"), (Numbers{76, 150, 29, 255}));
}

TEST(Arguments, SavedBuffersFillTheSameBuffers) {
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

TEST(Arguments, MayBeListedOrShared) {
  const std::string add = kKernels + "kernel: add\ngrid: 1\nblock: 2\nargs: ";
  EXPECT_EQ(test::run_yaml(add + "[{count: 2}, [1, 2], [10, 20], {type: i32, value: 2}]").numbers("arg0"),
            (Numbers{11, 22}));
  EXPECT_EQ(test::run_yaml(add + "{n: 2, c: a, A: [1, 2, 4], b: {buffer: a, offset: 4}}").numbers("A"),
            (Numbers{3, 6, 4}));
}

TEST(Arguments, GoToPtxInOrder) {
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

TEST(Arguments, AListOfOneNumberIsStillAList) {
  EXPECT_EQ(filled("[0]"), Numbers{0});
  EXPECT_EQ(filled("{type: f32, value: [5]}"), Numbers{5});
  const auto weights = [](const std::string& value) {
    const Scene read = parse_scene(kTwice + "args: [[1]]\nvariables: {weights: " + value + "}", "scene.yaml");
    const Prepared prepared = test::prepare_yaml(to_yaml(read));
    return numbers_of(*find_buffer(prepared.buffers, "weights"), prepared.memory);
  };
  EXPECT_EQ(weights("7"), (Numbers{7, 7, 7, 7}));
  EXPECT_EQ(weights("[7]"), (Numbers{7, 1, 1, 1}));
  EXPECT_EQ(weights("[7, 8]"), (Numbers{7, 8, 1, 1}));
}

TEST(Arguments, ANumberOrABufferMayStandAloneInBrackets) {
  const std::string add = kKernels + "kernel: add\ngrid: 1\nblock: 2\nargs: ";
  EXPECT_EQ(test::run_yaml(add + "{c: [{count: 2}], a: [1, 2], b: [10, 20], n: [{type: i32, value: 2}]}")
                .numbers("c"),
            (Numbers{11, 22}));
}

TEST(Arguments, AListGivesABufferItsPointers) {
  const auto run = [](const std::string& kernel, const std::string& args) {
    return test::run_yaml("source: " + kScenes + "row_pointers.cu\nkernel: " + kernel +
                          "\ngrid: 1\nblock: 2\nargs: " + args);
  };
  EXPECT_EQ(run("through_a_struct", "{v: [2, {count: 3, fill: 5}]}").numbers("v.values"),
            (Numbers{10, 10, 5}));
  EXPECT_EQ(run("last_of_each",
                "{out: {count: 2}, vectors: [[3, {count: 3, fill: iota}], [1, {count: 1, fill: 7}]]}")
                .numbers("out"),
            (Numbers{2, 7}));
  const test::Result ragged =
      run("row_sums", "{out: {count: 2}, rows: [{fill: [1, 2]}, {fill: [3, 4, 5]}], width: 2}");
  EXPECT_EQ(ragged.numbers("out"), (Numbers{3, 7}));
  EXPECT_EQ(ragged.numbers("rows[1]"), (Numbers{3, 4, 5}));
  EXPECT_TRUE(test::refuses([&] { run("through_a_struct", "{v: [{count: 3}]}"); },
                            "2 values (`n` and `values`), not 1"));
}

TEST(Arguments, APointerToPointersTakesABufferByRows) {
  const std::string sums =
      "source: " + kScenes + "row_pointers.cu\nkernel: row_sums\ngrid: 1\nblock: 2\nargs: ";
  EXPECT_EQ(
      test::run_yaml(
          sums + "{out: {count: 2}, rows: {count: 6, columns: 3, row_pointers: true, fill: iota}, width: 3}")
          .numbers("out"),
      (Numbers{3, 12}));
  const std::pair<std::string, const char*> cases[] = {
      {"[{count: 2}, {count: 6, row_pointers: true}, 3]", "needs `columns`"},
      {"[{count: 2, columns: 1, row_pointers: true}, 0, 3]", "cannot have `row_pointers`"}};
  for (const auto& [args, message] : cases)
    EXPECT_TRUE(test::refuses([&] { test::run_yaml(sums + args); }, message));
}

}  // namespace
}  // namespace warpwalk
