// The Data view in the window: what it opens on, its clicks, and what is kept of it.
#include <gmock/gmock.h>

#include "app/export/export.h"
#include "app/export/headless.h"
#include "core/base/text_file.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class DataView : public DrivenWindow {
 protected:
  void open_sample(const std::string& name, const std::string& preset = "") {
    open("tests/data/dataflow/" + name, preset);
  }
  void open_code(const std::string& code, const std::string& launch) {
    os::write_atomically(folder + "/k.cu", code);
    os::write_atomically(folder + "/k.yaml", "source: k.cu\n" + launch);
    open(folder + "/k.yaml");
  }
  void show(DataPicture wanted) { click({"data.picture", static_cast<std::uint64_t>(wanted)}); }
  DataSubject subject() { return subject_of(state().frame(), state().look().data).value(); }
  RegionId sheet(const std::string& name, bool as_result) {
    return {"stage.array", (as_result ? 1U << 16 : 0U) | subject().arrays.named(name).value()};
  }
  std::ptrdiff_t times_shown(std::string_view text) {
    return std::ranges::count(picture.texts, text, &TextRun::text);
  }
};

TEST_F(DataView, OpensOnThePictureThatSaysMostAndEveryPictureIsTidy) {
  using enum DataPicture;
  const std::pair<const char*, DataPicture> samples[] = {
      {"add.cu", Flow},       {"grey.cu", Flow},  {"blur.cu", Owners},    {"transpose.cu", Flow},
      {"naive.cu", Owners},   {"tiled.cu", Flow}, {"reduce.cu", Steps},   {"scan.cu", Steps},
      {"histogram.cu", Flow}, {"sort.cu", Steps}, {"halving.yaml", Steps}};
  for (const auto& [file, opening] : samples) {
    open_sample(file);
    ASSERT_EQ(state().look().view, View::Data) << file;
    EXPECT_EQ(state().frame().now, 0U);
    EXPECT_EQ(subject().picture, opening) << file;
    for (const Cycle cycle : {Cycle{0}, state().frame().last_cycle() / 2, kNever})
      for (const DataPicture each : {Flow, Steps, Owners, Reuse}) {
        state().apply(command::Seek{cycle});
        state().apply(StageLook{.view = View::Data, .data = {.picture = each}});
        picture = settled_picture(*window, viewport);
        expect_tidy(fmt::format("{}, {} at {}", file, kDataPictureKeys[static_cast<int>(each)], cycle));
      }
  }
}

TEST_F(DataView, ReadsOfCellsThatNobodyFilledAreNotReadsOfCopies) {
  open_code(
      "__global__ void k(int* out, const int* in) {\n  __shared__ int s[8];\n  int t = threadIdx.x;\n"
      "  s[t] = in[t];\n  __syncthreads();\n  out[t] = s[t] + s[t + 1] + s[t + 2];\n}\n",
      "grid: 1\nblock: 6\nargs: {out: {count: 6}, in: {count: 6, fill: iota}}\n");
  state().apply(command::Seek{kNever});
  show(DataPicture::Flow);
  EXPECT_TRUE(says("Each copy is read 2.5 times on average."));
}

TEST_F(DataView, ABlockThatReadsOnlySharedMemoryStillReadsAndAChainHasItsRange) {
  open_code(
      "__global__ void k(int* out) {\n  __shared__ int s[4];\n  int t = threadIdx.x;\n  s[t] = t;\n"
      "  __syncthreads();\n  if (t == 0)\n    for (int i = 1; i < 4; i++) s[i] += s[i - 1];\n"
      "  __syncthreads();\n  out[t] = s[t];\n}\n",
      "grid: 1\nblock: 4\nargs: {out: {count: 4}}\n");
  show(DataPicture::Flow);
  EXPECT_TRUE(says("reads 4 numbers of") && says("in shared memory, and writes"));
  show(DataPicture::Steps);
  EXPECT_TRUE(says("i = 1…3"));
}

TEST_F(DataView, FollowsNothingWhileItIsClosed) {
  open("reduction");
  EXPECT_EQ(state().frame().data, nullptr);
  type("d");
  EXPECT_EQ(subject().picture, DataPicture::Steps);
  type("d");
  EXPECT_EQ(subject().picture, DataPicture::Owners);
  type("1");
  draw();
  EXPECT_EQ(state().frame().data, nullptr);
}

TEST_F(DataView, AClickSaysWhereAnElementCameFromAndASecondGoesThere) {
  open_sample("tiled.yaml");
  click(sheet("c", true), {5.5F / 8, 6.5F / 8});
  EXPECT_TRUE(says("is written by thread (1, 2) of block (1, 1) on line 17, from 8 elements of"));
  EXPECT_EQ(subject().block.graph.block, 3U);
  EXPECT_EQ(state().frame().now, 0U);
  click(sheet("c", true), {5.5F / 8, 6.5F / 8});
  EXPECT_EQ(state().frame().now, state().frame().data->answer->written->last + 1);
  EXPECT_EQ(state().frame().slot(state().frame().selection.seat).block, 3U);
  click(sheet("a", false), {0.01F, 0.01F});
  EXPECT_TRUE(says("It is read twice, first by thread (0, 0) of block"));
}

TEST_F(DataView, AWrittenZeroIsNotAnEmptyCell) {
  open_code("__global__ void k(int* out) { if (threadIdx.x < 3) out[threadIdx.x] = 0; }",
            "grid: 1\nblock: 8\nargs: {out: {count: 8}}");
  show(DataPicture::Flow);
  const auto zeros = [&] {
    const Rect cells = picture.region(sheet("out", true))->bounds;
    return std::ranges::count_if(
        picture.texts, [&](const TextRun& run) { return run.text == "0" && cells.contains(run.pen); });
  };
  EXPECT_EQ(zeros(), 0);
  press(Key::End);
  EXPECT_EQ(zeros(), 3);
  show(DataPicture::Owners);
  EXPECT_EQ(zeros(), 3);
  EXPECT_TRUE(says("5 threads fall outside the data"));
}

TEST_F(DataView, DrawsFindingsOnTheirCells) {
  open_code(
      "__global__ void k(const int* in, int* out) {\n  out[threadIdx.x / 2] = in[threadIdx.x + 1];\n}\n",
      "grid: 1\nblock: 8\nargs: {in: {count: 8, fill: iota}, out: {count: 4}}");
  EXPECT_TRUE(shows("in[8]"));
  EXPECT_TRUE(shows("race: threads"));
  click({"stage.finding", 0});
  EXPECT_EQ(state().frame().selection.finding, 0U);
  EXPECT_EQ(state().look().view, View::Data);
}

TEST_F(DataView, FoldsArraysThatDoNotFitAndUnfoldsOneOnRequest) {
  std::string parameters, sum = "0", arguments;
  for (int at = 0; at < 9; ++at) {
    parameters += fmt::format(", const float* in{}", at);
    sum += fmt::format(" + in{}[threadIdx.x]", at);
    arguments += fmt::format(", in{}: {{count: 1024, fill: iota}}", at);
  }
  open_code(fmt::format("__global__ void k(float* out{}) {{ out[threadIdx.x] = {}; }}", parameters, sum),
            "preset: h100\ngrid: 1\nblock: 1024\nargs: {out: {count: 1024}" + arguments + "}");
  expect_tidy("ten buffers");
  ASSERT_EQ(picture.region(sheet("in8", false)), nullptr);
  const auto folded = std::ranges::find_if(
      picture.regions, [](const Region& region) { return region.id.name.starts_with("data.folded"); });
  ASSERT_NE(folded, picture.regions.end());
  const std::string menu = folded->id.name;
  click({menu});
  const auto items = std::ranges::count_if(
      picture.regions, [&](const Region& region) { return region.id.name == menu + ".item"; });
  click({menu + ".item", static_cast<std::uint64_t>(items - 1)});
  EXPECT_NE(picture.region(sheet("in8", false)), nullptr);
}

TEST_F(DataView, ZoomsFromAnImageToItsNumbers) {
  open_code("__global__ void k(float* image) { image[threadIdx.x] += 1; }",
            "grid: 1\nblock: 32\nargs: {image: {count: 4194304, columns: 2048, fill: 77}}");
  EXPECT_FALSE(picture.images.empty());
  EXPECT_LE(times_shown("77"), 1);
  input.pointer = picture.region(sheet("image", false))->bounds.centre();
  for (int notch = 0; notch < 7; ++notch) draw({.wheel = {0, 3}});
  EXPECT_TRUE(picture.images.empty());
  EXPECT_GT(times_shown("77"), 50);
}

TEST_F(DataView, AMomentKeepsThePictureTheShapeAndTheElement) {
  open_sample("blur.yaml");
  click({"data.shape.0.0.in"});
  click({"data.shape.0.0.in.item", 0});
  click({"data.grain", 1});
  click(sheet("out", true), {0.3F, 0.3F});
  const DataLook look = state().look().data;
  const std::optional<Cell> cell = state().frame().selection.cell;
  ASSERT_EQ(look.columns.at("in"), 0U);
  std::ignore = state().write_moment(folder + "/kept.moment");
  restart();
  open(folder + "/kept.moment");
  EXPECT_EQ(state().look().view, View::Data);
  EXPECT_EQ(state().look().data, look);
  EXPECT_EQ(state().frame().selection.cell, cell);
  EXPECT_TRUE(says("from 9 elements of"));
}

TEST_F(DataView, ALongLaunchEndsUpWithItsMomentsAndTheSameAnswer) {
  open_code(read_text_file("tests/data/dataflow/tiled.cu", {}),
            "preset: h100\ngrid: [5, 5]\nblock: [16, 16]\nargs: {a: {count: 6400, fill: 1}, b: {count: 6400, "
            "fill: 2}, c: {count: 6400}, n: 80}");
  click(sheet("c", true), {0.9F, 0.9F});
  EXPECT_TRUE(says("of block (4, 4) on line 17, from 80 elements of"));
  EXPECT_TRUE(subject().block.graph.timed && subject().story.census->timed);
  EXPECT_GT(subject().story.answer->written->last, 0U);
}

TEST_F(DataView, ReadsThatDifferAreCalledAnAverage) {
  open_sample("blur.yaml");
  show(DataPicture::Reuse);
  EXPECT_TRUE(says("is read 8 times on average from global memory"))
      << "4 at the corners, 6 at the edges and 9 inside";
}

TEST_F(DataView, TwoKernelsStandSideBySideInCompare) {
  open_code(
      read_text_file("tests/data/dataflow/naive.cu", {}) + read_text_file("tests/data/dataflow/tiled.cu", {}),
      "kernel: naive\ngrid: [2, 2]\nblock: [16, 16]\nargs: {a: {count: 1024, fill: 1}, b: {count: 1024, "
      "fill: 2}, c: {count: 1024}, n: 32}");
  click({"screen.compare"});
  click({"compare.kernels"});
  click({"compare.kernels.item", 0});
  click({"compare.tab", 1});
  choose("compare.build", "Written");
  click({"live.view", 0});
  expect_tidy("side by side");
  EXPECT_TRUE(says("is read 32 times from global memory"));
  EXPECT_TRUE(says("is read twice from global memory, and 32 times from its copies"));
}

TEST_F(DataView, ATranscriptTellsAllFourPictures) {
  open_sample("scan.cu");
  export_file(*window, {folder + "/scan.txt", viewport});
  const std::string text = read_text_file(folder + "/scan.txt", {});
  for (const char* words : {"s is 16, in shared memory.", "Flow. Block 0 reads 16 numbers of in",
                            "12 threads make 12 values of s, each from 2 earlier values (d = 4)",
                            "Owners. The grid is", "Reuse. Each number of in is read once"})
    EXPECT_THAT(text, testing::HasSubstr(words));
}

}  // namespace
}  // namespace warpwalk
