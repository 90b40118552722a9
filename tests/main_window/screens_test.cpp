// The Glossary and Compare screens, as a user works them.
#include <cstdlib>

#include "app/compare_screen/compared_runs.h"
#include "app/glossary_screen/show_me.h"
#include "core/base/phrases.h"
#include "core/preset/load.h"
#include "core/scene/scene_reader.h"
#include "render/canvas/layout_faults.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class Screens : public DrivenWindow {
 protected:
  void open_tab(const std::string& file, std::uint64_t tab, const std::string& preset = "") {
    open(file, preset);
    click({"screen.compare"});
    click({"compare.tab", tab});
  }
  std::string off_by_one() {
    os::write_atomically(
        folder + "/late.cu",
        "__global__ void late(float* out, float* in) {\n  out[threadIdx.x] = in[threadIdx.x + 1];\n}\n"
        "__global__ void apart(float* out, float* in) {\n  out[threadIdx.x] = in[threadIdx.x * 8];\n}\n");
    os::write_atomically(
        folder + "/late.yaml",
        "{source: late.cu, kernel: late, grid: 1, block: 64, args: {out: {count: 64}, in: {count: 512}}}");
    return folder + "/late.yaml";
  }
};

TEST_F(Screens, TheGlossaryFindsAnyVendorsWordAndCountsThePresetsLanes) {
  open("opening", "h100");
  type("g");
  EXPECT_TRUE(shows("16,896 on the card") && shows("132 multiprocessors"));
  type("local memroy");
  EXPECT_TRUE(shows("Block scratchpad") && shows("Per-thread overflow") && shows("False friend"));
  click({"glossary.related.registers"});
  click({"glossary.show"});
  EXPECT_TRUE(state().shows<screen::Run>());
  EXPECT_NE(picture.region({"spotlight"}), nullptr);
  press(Key::Right);
  EXPECT_EQ(picture.region({"spotlight"}), nullptr);
}

TEST_F(Screens, EveryCardIsTidyAndEveryShowMeFindsItsPart) {
  open("opening");
  for (const Concept& entry : glossary().concepts()) {
    state().apply(action::ShowScreen{screen::Glossary{entry.id}});
    draw();
    expect_tidy(entry.id);
    if (!entry.show) continue;
    state().apply(action::ShowMe{entry.id});
    draw();
    EXPECT_TRUE(state().frame().errors.empty() && !state().frame().ended()) << entry.id;
    EXPECT_NE(picture.region({"spotlight"}), nullptr) << entry.id;
  }
}

TEST_F(Screens, TheTableSetsThreeGenerationsSideBySide) {
  open_tab(off_by_one(), 0, "g80");
  click({"compare.remove", 3});
  EXPECT_TRUE(shows("Transactions for each load\n32\n3\n2\n"));
  EXPECT_TRUE(says(
      "takes 32 transactions on the GeForce 8800 GTX, 3 on the GeForce GTX 275 and 2 on the Tesla C2050."));
  click({"compare.kernels"});
  click({"compare.kernels.item", 0});
  EXPECT_TRUE(shows("Transactions for each load\n32\n32\n"));
}

TEST_F(Screens, AComparedKernelLeavesTheComparisonOnceItIsTheOpenOne) {
  const std::string scene = off_by_one();
  open(scene);
  ComparedRuns compared;
  compared.follow(state().frame().loaded, {});
  const Comparison comparison = with_kernel_toggled({}, compared.kernels_on_offer().front(), {});
  compared.follow(state().frame().loaded, comparison);
  EXPECT_EQ(compared.trials().size(), 2U);
  state().open({.file = scene, .kernel = "apart"});
  draw();
  compared.follow(state().frame().loaded, comparison);
  EXPECT_EQ(compared.trials().size(), 1U);
}

TEST_F(Screens, TwoStagesKeepInStepByTimeOrByLine) {
  open_tab(off_by_one(), 1, "g80");
  input.pointer = picture.region({"live.race"})->bounds.centre();
  draw({.down = true, .pressed = true});
  draw({.released = true});
  std::vector<double> cycles;
  for (const TextRun& run : picture.texts)
    if (std::string text = run.text; text.starts_with("cycle ")) {
      std::erase(text, ',');
      cycles.push_back(std::stod(text.substr(6)));
    }
  ASSERT_EQ(cycles.size(), 2U);
  EXPECT_NEAR(cycles[1], cycles[0] * 1404 / 1350, 2);
  click({"live.stepping", 1});
  click({"live.view", 4});
  for (int step = 0; step < 2; ++step) press(Key::Right);
  click({"live.access"});
  EXPECT_TRUE(shows("at best\n32\n") && shows("at best\n3\n"));
  EXPECT_EQ(state().frame().now, 0U);
  EXPECT_FALSE(shows("cycle 0 of"));
  press(Key::Home);
  EXPECT_TRUE(shows("cycle 0 of"));
}

TEST_F(Screens, AClickOnAWaitingBlockTakesBothSidesToIt) {
  open_tab("opening", 1);
  EXPECT_TRUE(shows("cycle 0 of"));
  RegionId last_block;
  for (const Region& region : picture.regions)
    if (region.id.name == "stage.block") last_block = region.id;
  click(last_block);
  EXPECT_FALSE(shows("cycle 0 of"));
}

TEST_F(Screens, ASliderChangesTheRunAndTheChangeCanBeSaved) {
  setenv("XDG_CONFIG_HOME", folder.c_str(), 1);
  open_tab("coalescing", 2);
  const Cycle before = state().frame().last_cycle();
  input.pointer = picture.region({"what_if.multiprocessors"})->bounds.at(0.01F, 0.5F);
  draw({.down = true, .pressed = true});
  draw({.released = true});
  EXPECT_EQ(state().frame().preset().multiprocessors, 1U);
  EXPECT_GT(state().frame().last_cycle(), before);
  EXPECT_TRUE(says("times as fast as the changed GPU"));
  click({"what_if.name"});
  type("One SM");
  press(Key::Enter);
  EXPECT_EQ(load_preset("one-sm").multiprocessors, 1U);
  EXPECT_EQ(state().frame().preset().name, "One SM");
  unsetenv("XDG_CONFIG_HOME");
}

TEST_F(Screens, ASweepPlotsEachGpuAndExplainsItsGaps) {
  open_tab("coalescing", 3);
  click({"sweep.knob.stride"});
  EXPECT_TRUE(shows("Tesla C2050") && says("10 of 30 runs were refused or went wrong"));
  click({"sweep.values"});
  type(", x");
  press(Key::Enter);
  EXPECT_TRUE(shows("is not a number"));
}

TEST_F(Screens, CompareGivesTheCommandLinesFiguresAndNamesItsBuild) {
  open_tab("reduction", 0, "h100");
  const auto figures_of = [&](Build build) {
    const Trial trial{"", load_scene("assets/examples/reduction.yaml"),
                      std::make_shared<Preset>(load_preset("h100"))};
    return "\n" +
           with_commas(
               run_trials({&trial, 1}, {.prepare = {build}}).front().counters[Counter::WarpInstructions]) +
           "\n";
  };
  ASSERT_NE(figures_of(Build::Optimised), figures_of(Build::Written));
  EXPECT_TRUE(shows("optimised build") && shows(figures_of(Build::Optimised)) &&
              !shows(figures_of(Build::Written)))
      << picture.words();
  choose("compare.build", "Written");
  EXPECT_TRUE(shows("written build") && shows(figures_of(Build::Written)));
}

TEST_F(Screens, AMomentHoldsEachTabOfAComparison) {
  const auto expect_it_reopens = [&] {
    const std::string before = picture.words();
    std::ignore = state().write_moment(folder + "/kept.moment");
    restart();
    open(folder + "/kept.moment");
    EXPECT_EQ(picture.words(), before);
  };
  open_tab(off_by_one(), 0);
  choose("compare.kernels", "apart");
  choose("compare.presets", "H100");
  expect_it_reopens();
  click({"compare.tab", 1});
  click({"live.view", 4});
  click({"live.access"});
  expect_it_reopens();
  click({"compare.tab", 3});
  fill({"sweep.values"}, "8, 16");
  press(Key::Enter);
  expect_it_reopens();
  click({"compare.tab", 2});
  click({"what_if.multiprocessors"}, {0.01F, 0.5F});
  expect_it_reopens();
}

TEST_F(Screens, AComparisonOfFormatFourOpensWithItsOtherScene) {
  open("tests/data/moments/format4.moment");
  EXPECT_TRUE(state().shows<screen::Compare>());
  EXPECT_TRUE(says("banks") && says("twice") && says("Tesla C2050") && says("written build"))
      << picture.words();
}

TEST_F(Screens, CompareIsTidyAndSpeaksApplesWords) {
  change_setting(&Settings::terms, Vocabulary::Apple);
  open("reduction");
  type("c");
  for (const Viewport size : {Viewport{1280, 720}, Viewport{1024, 768}, Viewport{2560, 1080}}) {
    viewport = size;
    draw();
    for (std::uint64_t tab = 0; tab < 4; ++tab) {
      click({"compare.tab", tab});
      EXPECT_EQ(layout_faults(picture, 9), std::vector<std::string>{}) << tab << " at " << size.width;
      expect_no_nvidia_words();
    }
  }
}

}  // namespace
}  // namespace warpwalk
