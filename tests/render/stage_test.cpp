// The stage as a function of a Frame, with no window around it.
#include "render/stage/stage.h"
#include "core/base/text.h"
#include "core/session/session.h"
#include "tests/render/easel.h"

namespace warpwalk {
namespace {

class Stage : public Easel {
 protected:
  Stage() { size = {850, 560}; }

  void open(const std::string& file, const std::string& preset = "") {
    session.apply(command::Open{file, preset});
    session.finish_work();
    ASSERT_TRUE(session.frame()->errors.empty()) << session.frame()->errors.front().cause;
  }
  void open_example(const std::string& name, const std::string& preset = "") {
    open("assets/examples/" + name + ".yaml", preset);
  }
  void step_until(const std::function<bool(const Frame&)>& wanted) {
    do session.apply(command::Step{Direction::Forward, StepUnit::Instruction});
    while (!session.frame()->ended() && !wanted(*session.frame()));
    ASSERT_FALSE(session.frame()->ended());
  }
  // What the user asks for is done, and the next picture comes long after any animation.
  Picture show(Input input = {}) {
    const auto frame = session.frame();
    input.seconds = seconds += 10;
    return draw(
        [&](Ui& ui) {
          for (const Command& command :
               draw_stage(ui, ui.canvas.bounds(), *frame, static_cast<double>(frame->now), state))
            session.apply(command);
        },
        std::move(input));
  }
  Picture show(View view) {
    state.jump_to(view);
    return show();
  }
  // Until the view changes, or else as far as the zoom goes.
  void zoom_in_on(const RegionId& part) {
    const View view = state.view;
    const Point pointer = show().region(part)->bounds.centre();
    for (int notch = 0; notch < 20 && state.view == view; ++notch)
      show({.pointer = pointer, .wheel = {0, 1}});
    for (int settle = 0; settle < 2; ++settle) show();
  }

  Session session;
  StageState state;
  double seconds = 0;
};

TEST_F(Stage, TheWheelLeadsFromTheChipDownToALaneAndNoFurther) {
  open_example("opening");
  session.apply(command::Seek{60});
  zoom_in_on({"stage.sm", 2});
  EXPECT_EQ(state.view, View::Multiprocessor);
  const Seat seat{.multiprocessor = 2, .warp = 1};
  zoom_in_on({"stage.warp", session.frame()->seating().warp_index(seat)});
  EXPECT_EQ(state.view, View::Warp);
  zoom_in_on({"stage.lane", 5});
  EXPECT_EQ(state.view, View::Lane);
  EXPECT_EQ(session.frame()->selection.seat, seat);
  EXPECT_EQ(session.frame()->selection.lane, 5U);
  zoom_in_on({"stage.lane", 9});
  EXPECT_EQ(state.view, View::Lane);
}

TEST_F(Stage, ZoomingInOnALaneStaysInTheMemoryView) {
  open_example("coalescing");
  step_until([](const Frame& frame) { return frame.access != nullptr; });
  show(View::Memory);
  zoom_in_on({"stage.lane", 9});
  EXPECT_EQ(state.view, View::Memory);
}

TEST_F(Stage, AClickOnAWaitingBlockGoesToItsStart) {
  open_example("opening");
  const std::uint64_t last = session.frame()->plan().launch.grid.volume() - 1;
  show(click(show(), {"stage.block", last}));
  EXPECT_EQ(session.frame()->block_at(session.frame()->selection.seat), last);
}

TEST_F(Stage, TheMemoryViewHasABoxForEachTransaction) {
  for (const char* preset : {"g80", "c2050", "h100"}) {
    open_example("coalescing", preset);
    step_until([](const Frame& frame) { return frame.access != nullptr; });
    const auto is_box = [](const Region& region) { return region.id.name == "stage.transaction"; };
    EXPECT_EQ(std::ranges::count_if(show(View::Memory).regions, is_box),
              session.frame()->access->accesses.front().transactions.size())
        << preset;
  }
}

TEST_F(Stage, TheWarpViewNamesNoLineOfAnotherFile) {
  open("tests/data/render/helper_in_header.yaml");
  step_until([](const Frame& frame) { return frame.loaded->line_of(frame.block->warps[0].path().pc) == 0; });
  const std::string words = show(View::Warp).words();
  EXPECT_TRUE(contains(words, "on to another file") && !contains(words, "line 9")) << words;
}

}  // namespace
}  // namespace warpwalk
