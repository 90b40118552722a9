// Every view of every example, on GPUs of each kind, in each room that a stage is given.
#include "app/export/headless.h"
#include "app/state/catalogue.h"
#include "core/narration/caption.h"
#include "render/canvas/layout_faults.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class Views : public DrivenWindow {
 protected:
  // The stage alone, in so many units.
  Picture stage_picture(View view, Point size, double time) {
    state().apply(action::ShowView{view, false});
    state().tick(0);
    Canvas canvas(typesetter, dark_theme(), size.x, size.y, 1);
    UiMemory memory;
    Ui ui(canvas, memory, {});
    PlacedStage stage{{.view = view}};
    stage.state.host.vocabulary = state().vocabulary();
    typesetter.set_rewrite([this](std::string_view text) { return rewrite(text, state().vocabulary()); });
    std::ignore = stage.draw(ui, canvas.bounds(), state().frame(), time);
    return canvas.finish();
  }
  void run(const Command& command) {
    state().apply(command);
    state().tick(0);
  }
  void step_until(const std::function<bool(const Frame&)>& wanted) {
    do run(command::Step{Direction::Forward, StepUnit::Instruction});
    while (!state().frame().ended() && !wanted(state().frame()));
    ASSERT_FALSE(state().frame().ended());
  }
  std::string where(View view) {
    const Frame& frame = state().frame();
    return fmt::format("{} on {}, {} view, cycle {}", source_name(*frame.loaded), frame.preset().id,
                       kViewKeys[static_cast<int>(view)], frame.now);
  }

  // Beside a lesson's text, and side by side in a small window.
  void check_stage(View view) {
    for (const Point size : {Point{850, 560}, Point{570, 500}}) {
      picture = stage_picture(view, size, static_cast<double>(state().frame().now));
      EXPECT_EQ(layout_faults(picture, 10.5F), std::vector<std::string>{}) << where(view) << " in " << size.x;
      EXPECT_GE(picture.texts.size(), 8U) << where(view);
      const Rect room = Rect{0, 0, size.x, size.y}.inset(-0.5F);
      EXPECT_TRUE(std::ranges::all_of(picture.shapes,
                                      [&](const Shape& shape) {
                                        return shape.kind != Shape::Kind::Box ||
                                               (room.contains(shape.bounds.at(0, 0)) &&
                                                room.contains(shape.bounds.at(1, 1)));
                                      }))
          << where(view) << " spills out of " << size.x;
    }
  }

  void check_window(View view) {
    for (const Viewport size : {Viewport{1280, 720}, Viewport{3840, 2160}}) {
      for (const bool dark : {true, false}) {
        change_setting(&Settings::dark, dark);
        // One theme has the first look, and the other the most panels.
        change_setting(&Settings::panels,
                       dark ? std::vector<std::string>{}
                            : std::vector<std::string>{"instructions", "launch", "values", "timeline"});
        state().apply(action::ShowView{view, false});
        picture = settled_picture(*window, size);
        EXPECT_EQ(layout_faults(picture, 9 * size.height / 720), std::vector<std::string>{})
            << where(view) << " at " << size.width;
      }
    }
  }

  void check_every_view(void (Views::*check)(View)) {
    for (std::size_t view = 0; view < kViewKeys.size(); ++view) (this->*check)(static_cast<View>(view));
  }

  void check_examples_on(const std::string& preset) {
    for (const Example& example : examples()) {
      open(example.file, preset);
      if (!state().frame().errors.empty()) {
        EXPECT_NE(state().frame().errors.front().cause.find(" has no "), std::string::npos) << example.id;
        continue;
      }
      const bool is_first = &example == &examples().front();
      if (is_first) check_every_view(&Views::check_window);
      std::set<const SourceStatement*> statements;
      for (int steps = 0; steps < 60 && state().frame().shows_statements(); ++steps) {
        run(command::Step{Direction::Forward, StepUnit::Statement});
        if (state().frame().statement && statements.insert(state().frame().statement->statement).second)
          for (const View view : {View::Warp, View::Lane}) check_stage(view);
      }
      run(command::Seek{0});
      state().apply(action::ChooseStepUnit{StepUnit::Instruction});
      std::set<ptx::Pc> seen;
      const auto step = [&] { run(command::Step{Direction::Forward, StepUnit::Instruction}); };
      for (step();
           state().frame().issue && state().frame().slot(state().frame().selection.seat).ended == kNever;
           step()) {
        const Frame& frame = state().frame();
        if (!seen.insert(frame.issue->pc).second) continue;
        const bool accesses = frame.access == frame.issue;
        const ptx::Instruction& instruction = frame.instruction(frame.issue->pc);
        if (accesses) check_stage(View::Memory);
        if (accesses || instruction.kind != ptx::Kind::Compute || is_matrix_product(instruction))
          for (const View view : {View::Warp, View::Lane}) check_stage(view);
      }
      EXPECT_GT(seen.size(), 4U) << example.id;
      state().apply(action::ChooseStepUnit{StepUnit::Statement});
      run(command::Seek{state().frame().last_cycle() * 3 / 4});
      check_every_view(&Views::check_stage);
      check_every_view(&Views::check_window);
      run(command::Seek{kNever});
      if (is_first) check_every_view(&Views::check_window);
    }
  }

  // How far down the Warp view the lowest lanes of the tree of paths lie.
  float lowest_lane(double time) {
    float lowest = 0;
    for (const Shape& shape : stage_picture(View::Warp, {850, 560}, time).shapes)
      if (shape.kind == Shape::Kind::Box && shape.bounds.x > 220 && shape.bounds.w > 10 &&
          shape.bounds.w < 18 && shape.bounds.h > 8 && shape.color.g > 150 && shape.color.a == 255)
        lowest = std::max(lowest, shape.bounds.centre().y);
    return lowest;
  }

  Typesetter typesetter;
};

TEST_F(Views, AreTidyOnTheToy) { check_examples_on("toy"); }
TEST_F(Views, AreTidyOnG80) { check_examples_on("g80"); }
TEST_F(Views, AreTidyOnH100) { check_examples_on("h100"); }
TEST_F(Views, AreTidyOnMi300x) { check_examples_on("mi300x"); }
TEST_F(Views, AreTidyOnM1) { check_examples_on("m1"); }

TEST_F(Views, LanesSlideBackToTheirParentWhenPathsRejoin) {
  open("divergence");
  type("i");
  step_until([](const Frame& frame) {
    return frame.issue->before.paths.size() > 1 && frame.block->warps[0].paths.size() == 1;
  });
  const auto now = static_cast<double>(state().frame().now);
  EXPECT_GT(lowest_lane(now - 1), lowest_lane(now - 0.6) + 3);
  EXPECT_GT(lowest_lane(now - 0.6), lowest_lane(now - 0.3) + 3);
  EXPECT_EQ(caption(state().frame(), View::Warp),
            "The paths meet again at line 12, so 32 lanes go on together.");

  // A step back first plays that cycle backwards.
  draw();
  state().apply(action::Step{Direction::Back});
  state().tick(input.seconds += 0.1);
  EXPECT_LT(state().frame().now, now);
  EXPECT_EQ(state().player().shown_frame()->now, now);
  EXPECT_LT(state().player().shown_time(), now);
  draw();
  EXPECT_EQ(state().player().shown_frame()->now, state().frame().now);
}

TEST_F(Views, ATensorCoreShowsItsMatricesAndOneSum) {
  open("tensor");
  step_until([](const Frame& frame) { return is_matrix_product(frame.instruction(frame.issue->pc)); });
  const auto numbers = [&](const char* name) {
    return numbers_of(*find_buffer(state().frame().loaded->buffers, name), state().frame().device.memory);
  };
  const std::vector<double> a = numbers("a"), b = numbers("b");
  double sum = 0;
  for (std::size_t k = 0; k < 16; ++k) sum += a[16 * 5 + k] * b[16 * k + 9];
  type("3");
  input.pointer = picture.region({"stage.product"})->bounds.at(9.5F / 16, 5.5F / 16);
  draw();
  EXPECT_TRUE(shows(fmt::format("D[5][9] = {}", sum))) << picture.words();
  type("2");
  const auto is_lit = [&](std::uint64_t scheduler) {
    const Rect core = picture.region({"stage.tensor", scheduler})->bounds;
    return std::ranges::any_of(picture.shapes, [&](const Shape& shape) {
      return shape.color == dark_theme().barrier && core.contains(shape.bounds.centre());
    });
  };
  EXPECT_TRUE(is_lit(0) && !is_lit(1));
}

TEST_F(Views, HoveringOverAVariableGivesItsValueInEveryLane) {
  open("divergence");
  type("3");
  for (int steps = 0; steps < 3; ++steps) run(command::Step{Direction::Forward, StepUnit::Statement});
  draw();
  for (const char* name : {"variable", "stage.variable"}) {
    const auto region =
        std::ranges::find(picture.regions, name, [](const Region& each) { return each.id.name; });
    ASSERT_NE(region, picture.regions.end()) << name;
    input.pointer = region->bounds.centre();
    draw();
    EXPECT_TRUE(shows("in each lane") && shows("24–31")) << picture.words();
  }
}

TEST_F(Views, AnAddressNamesTheElementThatIsAccessed) {
  open("structs");
  type("i");
  step_until([](const Frame& frame) { return frame.access != nullptr; });
  type("4");
  EXPECT_TRUE(shows("+8\n") && shows("&p[0].vx")) << picture.words();
  open("banks");
  step_until([](const Frame& frame) { return frame.access != nullptr; });
  type("3");
  EXPECT_TRUE(shows("&tile") && shows("[124]")) << picture.words();
}

TEST_F(Views, ACacheHasOneSizeEverywhere) {
  open("opening", "h100");
  for (const char* key : {"1", "6"}) {
    type(key);
    EXPECT_TRUE(shows("50 MiB")) << key;
  }
}

TEST_F(Views, TheHostViewNamesCallsAndWalksIntoALaunch) {
  open("tests/data/scenes/steps_format1.yaml", "h100");
  type("7");
  click({"stage.host.time"}, {0.1F, 0.99F});
  EXPECT_TRUE(shows("cudaMemcpy") && shows("arriving") && shows("pageable"));
  change_setting(&Settings::terms, Vocabulary::OpenCl);
  draw();
  EXPECT_TRUE(shows("clEnqueueWriteBuffer") && !shows("cudaMemcpy"));
  expect_tidy("during a copy");
  open("tests/data/scenes/steps_format1.yaml", "m1");
  type("7");
  EXPECT_TRUE(shows("nothing is copied"));

  open("streams");
  type("7");
  click({"stage.host.launch", 2});
  EXPECT_EQ(state().frame().loaded->setup.scene.shown_launch, 2U);
  EXPECT_EQ(state().look().view, View::Chip);
}

TEST_F(Views, TheHostsMistakesAreFindingsToo) {
  os::write_atomically(folder + "/early.yaml", "source: " + own_kernel() + R"(
buffers: {out: {count: 32}}
steps:
  - {launch: mine, grid: 1, block: 32, args: {out: out}}
  - read: out
)");
  open(folder + "/early.yaml");
  EXPECT_TRUE(shows("Findings (1)") && shows("scene lines 5, 4") && !shows("no mistakes")) << picture.words();
  type("7");
  const std::string at_the_launch = picture.words();
  type("1");
  click({"host.finding", 0}, {0.5F, 0.1F});
  EXPECT_EQ(state().look().view, View::Host);
  EXPECT_NE(picture.words(), at_the_launch);
}

TEST_F(Views, TheWarpViewTellsFloatsArraysAndEmptyLanesAsTheyAre) {
  os::write_atomically(folder + "/mixed.yaml", R"(
language: cuda
code: |
  __global__ void mixed(float* out, float* a, float* b) {
    float* p = threadIdx.x < 2 ? a : b;
    out[threadIdx.x] = __shfl_xor_sync(15, p[threadIdx.x], 1);
  }
grid: 1
block: 4
args: {out: {count: 4}, a: {count: 4, fill: 1.5}, b: {count: 4}}
)");
  open(folder + "/mixed.yaml");
  type("i");
  step_until([](const Frame& frame) { return frame.access != nullptr; });
  picture = stage_picture(View::Warp, {850, 560}, static_cast<double>(state().frame().now));
  EXPECT_TRUE(shows("2 arrays") && shows("lanes 4–31 without")) << picture.words();
  step_until([](const Frame& frame) { return !frame.issue->source_lanes.empty(); });
  picture = stage_picture(View::Warp, {850, 560}, static_cast<double>(state().frame().now));
  EXPECT_TRUE(shows("1.5") && !shows("e9")) << picture.words();
}

}  // namespace
}  // namespace warpwalk
