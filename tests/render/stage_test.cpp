// The stage as a function of a Frame, with no window around it.
#include "render/stage/stage.h"
#include <set>

#include "core/base/text.h"
#include "core/exec/fragments.h"
#include "core/narration/caption.h"
#include "core/session/session.h"
#include "render/canvas/layout_faults.h"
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
          const StageRequests requests =
              draw_stage(ui, ui.canvas.bounds(), *frame, static_cast<double>(frame->now), state, used);
          used = ui.place(requests.controls);
          for (const Command& command : requests.commands) session.apply(command);
        },
        input);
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
  std::optional<ControlUse> used;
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

TEST_F(Stage, BlocksFlyClearOfTheToysTitles) {
  open_example("opening");
  int flights = 0;
  for (Cycle cycle = 1; cycle < 200; ++cycle) {
    session.apply(command::Seek{cycle});
    const Picture picture = show();
    std::vector<Rect> titles, flying;
    for (const Shape& shape : picture.shapes) {
      if (shape.kind != Shape::Kind::Text) continue;
      const TextRun& run = picture.texts[shape.first];
      if (run.text.starts_with("SM ")) titles.push_back(shape.bounds);
      if (run.layer > 0) flying.push_back(Rect::around(shape.bounds.centre(), 38, 28));
    }
    flights += static_cast<int>(flying.size());
    for (const Rect block : flying)
      for (const Rect title : titles) EXPECT_TRUE(block.within(title).empty()) << "cycle " << cycle;
  }
  EXPECT_GT(flights, 18);
}

TEST_F(Stage, NoSchedulerIssuesForMoreWarpsThanItCan) {
  for (const char* preset : {"toy", "g80", "h100"}) {
    open_example("opening", preset);
    step_until([](const Frame& frame) { return frame.issue != nullptr; });
    for (Cycle cycle = session.frame()->now, end = cycle + 150; cycle < end; ++cycle) {
      session.apply(command::Seek{cycle});
      const auto frame = session.frame();
      std::set<std::uint32_t> schedulers;
      for (Seat seat; seat.slot < frame->seating().slots; ++seat.slot)
        for (seat.warp = 0; seat.warp < frame->seating().warps; ++seat.warp) {
          const WarpStatus& status = frame->warp(seat).status;
          ASSERT_TRUE(status.stall != Stall::None || schedulers.insert(status.scheduler).second)
              << preset << ", cycle " << cycle;
        }
    }
  }
}

TEST_F(Stage, ALoadsResultIsMarkedUntilItArrives) {
  open_example("opening");
  session.apply(command::Select{{.by_instruction = true}});
  step_until([](const Frame& frame) { return frame.access != nullptr; });
  for (const View view : {View::Warp, View::Lane}) EXPECT_TRUE(contains(show(view).words(), "on its way"));
  step_until([](const Frame& frame) { return frame.access != frame.issue; });
  for (const View view : {View::Warp, View::Lane}) EXPECT_FALSE(contains(show(view).words(), "on its way"));
}

// The engine multiplies by its own reading of the layout, so the sums agree only if both read it alike.
TEST_F(Stage, EveryShapeOfMmaShowsMatricesThatAddUp) {
  open("tests/data/render/small_products.yaml");
  for (const unsigned depth : {16, 8, 4, 32}) {
    step_until([](const Frame& frame) { return is_matrix_product(frame.instruction(frame.issue->pc)); });
    const auto frame = session.frame();
    const auto [a, b, c, d] = matrices_of(frame->instruction(frame->issue->pc), frame->issue->values, 0);
    ASSERT_EQ(a.columns, depth);
    for (unsigned row = 0; row < 16; ++row)
      for (unsigned column = 0; column < 8; ++column) {
        double sum = c.at({row, column}).value;
        for (unsigned k = 0; k < depth; ++k) sum += a.at({row, k}).value * b.at({k, column}).value;
        ASSERT_EQ(d.at({row, column}).value, sum) << depth << ": " << row << ", " << column;
      }
    for (const Point room : {Point{850, 560}, Point{570, 500}}) {
      size = room;
      const Picture picture = show(View::Warp);
      EXPECT_TRUE(contains(picture.words(), "These " + std::to_string(depth) + " products"));
      EXPECT_EQ(layout_faults(picture, 10.5F), std::vector<std::string>{}) << depth;
    }
  }
}

TEST_F(Stage, TheWarpViewNamesNoLineOfAnotherFile) {
  open("tests/data/render/helper_in_header.yaml");
  session.apply(command::Select{{.by_instruction = true}});
  step_until([](const Frame& frame) { return frame.loaded->line_of(frame.block->warps[0].path().pc) == 0; });
  const std::string words = show(View::Warp).words();
  EXPECT_TRUE(contains(words, "on to another file") && !contains(words, "line 9")) << words;
}

}  // namespace
}  // namespace warpwalk
