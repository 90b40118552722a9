// The panels around the stage.
#include "app/panels/buffer_sheet.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

using Panels = DrivenWindow;

TEST_F(Panels, AFirstLookIsCalmAndPanelsStayAsTheyWereLeft) {
  open("opening");
  for (const char* part : {"edit", "stage.sm", "play", "cycle"})
    EXPECT_NE(picture.region({part}), nullptr) << part;
  for (const char* part : {"timeline", "field.grid", "instruction", "buffer"})
    EXPECT_EQ(picture.region({part}), nullptr) << part;
  click({"panel.launch"});
  type("v");
  click({"panel.timeline"});
  click({"close.launch"});
  state().close();
  restart();
  open("opening");
  EXPECT_EQ(picture.region({"field.grid"}), nullptr);
  for (const char* part : {"timeline", "buffer"}) EXPECT_NE(picture.region({part}), nullptr) << part;
  const float width = state().settings().left_width;
  const Point gap = picture.region({"split.left"})->bounds.centre();
  drag(gap, gap + Point{40, 0});
  EXPECT_NEAR(state().settings().left_width, width + 45, 1);
}

TEST_F(Panels, AProposedLaunchExplainsItselfUntilItIsChanged) {
  os::write_atomically(folder + "/left.cu",
                       "__global__ void left(int* in, int* out) {\n"
                       "  int i = threadIdx.x;\n  out[i] = in[i - 1];\n}\n");
  open(folder + "/left.cu");
  click({"panel.launch"});
  EXPECT_TRUE(says("that pointer is given an")) << picture.words();
  expect_tidy("a proposal's remarks");
  fill({"field.in"}, "{count: 4}");
  EXPECT_FALSE(says("that pointer is given an"));
}

TEST_F(Panels, MachineCodeTakesThePlaceOfPtxWhenAskedFor) {
  open("coalescing", "mi300x");
  click({"panel.instructions"});
  click({"machine code"});
  EXPECT_TRUE(shows("gfx942") && shows("s_"));
  expect_tidy("machine code");
  click({"machine code"});
  EXPECT_FALSE(shows("gfx942"));
  open("coalescing", "g80");
  click({"machine code"});
  EXPECT_TRUE(shows("ptxas"));
  expect_tidy("no machine code");
}

TEST_F(Panels, EveryPanelIsTidyAtEverySize) {
  open("race");

  change_setting(&Settings::panels,
                 {"output", "occupancy", "instructions", "launch", "values", "timeline", "findings"});
  for (const Viewport size :
       {Viewport{1280, 720}, Viewport{3840, 2160}, Viewport{1024, 768}, Viewport{2560, 1080}}) {
    viewport = size;
    for (const float scale : {1.F, 1.2F, 1.8F}) {
      change_setting(&Settings::scale, scale);
      for (const Dialog dialog :
           {Dialog::Keys, Dialog::Open, Dialog::Export, Dialog::Unsaved, Dialog::Buffer, Dialog::None}) {
        state().apply(action::ShowDialog{dialog});
        draw();
        expect_tidy(
            fmt::format("{} wide at scale {}, dialog {}", size.width, scale, static_cast<int>(dialog)));
      }
    }
  }
}

TEST_F(Panels, NoTextBypassesTheTermsSwitch) {
  open("reduction", "m1");
  change_setting(&Settings::panels, {"instructions", "findings", "values", "timeline"});
  press(Key::Right);
  for (const char* key : {"1", "2", "3", "4", "5", "?"}) {
    type(key);
    expect_no_nvidia_words();
  }
}

TEST_F(Panels, EnterLeavesALaunchFieldSoThatKeysAreShortcutsAgain) {
  open("coalescing");
  click({"panel.launch"});
  click({"field.block"});
  press(Key::Enter);
  type("5");
  EXPECT_EQ(state().look().view, View::Memory);
  EXPECT_EQ(state().frame().plan().threads_per_block, 64U);
}

TEST_F(Panels, ALaunchFieldRerunsOrSaysWhatIsWrong) {
  open("coalescing");
  click({"panel.launch"});
  click({"field.block"});
  press(Key{'a'}, true);
  type("32");
  EXPECT_EQ(state().frame().plan().threads_per_block, 32U);
  type("x");
  EXPECT_FALSE(state().document().fields[1].error.empty());
  press(Key::Backspace);
  type("000");
  EXPECT_TRUE(shows("The last good run stays"));
  EXPECT_EQ(state().frame().plan().threads_per_block, 32U);
}

TEST_F(Panels, AFindingShowsBothAccesses) {
  open("race");
  click({"finding", 0});
  EXPECT_TRUE(shows("reads at line 6"));
  EXPECT_TRUE(shows("writes at line 5"));
  expect_tidy("a finding");
}

TEST_F(Panels, TheCalculatorAndTheRooflineTellTheRunsFigures) {
  open("opening", "h100");
  click({"panel.occupancy"});
  EXPECT_TRUE(says("of 64 warp slots") && !says("What if"));
  click({"knob", 0}, {0.99F, 0.5F});
  EXPECT_TRUE(says("What if: 64 of 64 warp slots, in 2 blocks")) << picture.words();
  click({"close.occupancy"});
  click({"panel.roofline"});
  EXPECT_TRUE(says("DRAM, at 3,352 GB/s") && says("under the slope")) << picture.words();
  expect_tidy("the roofline");
}

TEST_F(Panels, ABufferOpensInEachViewAndACellCanBeSelected) {
  restart(/*opens_on_data=*/false);
  change_setting(&Settings::panels, {"values"});
  open(own_kernel());
  press(Key::End);
  click({"buffer", 0});
  click({"cell", 3});
  EXPECT_TRUE(shows("out[3] = 1"));
  for (const std::uint64_t view : {1, 2}) {
    click({"buffer.view", view});
    EXPECT_NE(picture.region({"sheet"}), nullptr);
    expect_tidy("a shaded buffer");
  }
}

TEST_F(Panels, ManyMatricesShareRowsAndKeepTheirOwnNames) {
  restart(/*opens_on_data=*/false);
  change_setting(&Settings::panels, {"values", "timeline"});
  os::write_atomically(folder + "/five.cu", R"(struct Operands { float *a, *b, *c, *d; };
__global__ void sum(float* out, Operands operands) {
  const int i = threadIdx.y * blockDim.x + threadIdx.x;
  out[i] = operands.a[i] + operands.b[i] + operands.c[i] + operands.d[i];
})");
  open(folder + "/five.cu");
  for (std::uint64_t buffer = 0; buffer < 5; ++buffer) {
    ASSERT_NE(picture.region({"map", buffer}), nullptr);
    EXPECT_GT(picture.region({"map", buffer})->bounds.h, 44);
  }
  EXPECT_TRUE(shows("\n.d\n")) << picture.words();
  expect_tidy("five maps");
}

TEST_F(Panels, ASheetWithNoRoomStillHasACell) {
  open(own_kernel());
  const BufferData data = buffers_of(*state().frame().loaded).front();
  EXPECT_GE(BufferSheet(data, {0, 0, -20, 0}, 14).grid.columns, 1U);
}

}  // namespace
}  // namespace warpwalk
