// Keys, clicks and the wheel on the workbench.
#include <random>

#include "app/workbench/window_title.h"
#include "tests/workbench/bench.h"

namespace warpwalk {
namespace {

using Inputs = Bench;

TEST_F(Inputs, KeysMoveThroughTimeAndAPausedWindowRests) {
  open("opening");
  EXPECT_TRUE(shows("cycle 0 of"));
  EXPECT_FALSE(bench->memory.redraw_at);
  press(Key::Right);
  const Cycle first = desk().frame().now;
  press(Key::PageDown);
  EXPECT_GT(desk().frame().now, first);
  press(Key::Left);
  EXPECT_EQ(desk().frame().now, first);
  press(Key::End);
  EXPECT_TRUE(shows("twice has finished"));
  press(Key::Home);
  press(Key::Space);
  EXPECT_GT(desk().frame().now, 0U);
  press(Key::Space);
  EXPECT_FALSE(bench->memory.redraw_at);
}

TEST_F(Inputs, ClicksSelectAndTheWheelDivesToALane) {
  open("opening");
  click({"timeline"}, {0.3F, 0.5F});
  EXPECT_NEAR(desk().frame().now, 0.3 * desk().frame().last_cycle(), 3);
  click({"stage.sm", 2}, {0.5F, 0.05F});
  EXPECT_EQ(desk().frame().selection.seat.multiprocessor, 2U);
  click({"line", 7});
  EXPECT_EQ(desk().frame().selection.line, 7);
  for (const RegionId& part :
       {RegionId{"stage.sm", 1}, RegionId{"stage.warp", 9}, RegionId{"stage.lane", 20}}) {
    const View from = desk().stage.view;
    ASSERT_NE(picture.region(part), nullptr) << part.name;
    input.pointer = picture.region(part)->bounds.centre();
    for (int notch = 0; notch < 12 && desk().stage.view == from; ++notch) draw({.wheel = {0, 1}});
  }
  EXPECT_EQ(desk().stage.view, View::Lane);
  EXPECT_EQ(desk().frame().selection.seat, (Seat{1, 1, 1}));
  EXPECT_EQ(desk().frame().selection.lane, 20U);
}

TEST_F(Inputs, HoveringAPartNamesItForEachVendor) {
  open("opening");
  input.pointer = picture.region({"stage.sm", 0})->bounds.at(0.5F, 0.05F);
  draw();
  for (const char* name : {"streaming multiprocessor", "compute unit", "GPU core"})
    EXPECT_TRUE(shows(name)) << name;
}

TEST_F(Inputs, RandomInputAlwaysLeavesAPicture) {
  std::mt19937 random(1);
  const std::string letters = "123456mMwWlLafbBusozx[]tv+-0";
  const std::array keys{Key::Right, Key::Right, Key::Left,   Key::Space, Key::End,
                        Key::Home,  Key::Down,  Key::Escape, Key::Tab,   Key::F5};
  for (const char* name : {"reduction", "race", "texture"}) {
    open(name);
    for (int turn = 0; turn < 250; ++turn) {
      const Region& region = picture.regions[random() % picture.regions.size()];
      Input event{.pointer = region.bounds.centre(), .seconds = input.seconds += 0.15};
      switch (random() % 4) {
        case 0:
          event.keys = {{.text = std::string(1, letters[random() % letters.size()])}};
          break;
        case 1:
          event.keys = {{keys[random() % keys.size()]}};
          break;
        case 2:
          event.wheel.y = static_cast<float>(random() % 7) - 3;
          break;
        default:
          event.pressed = event.released = !region.id.name.starts_with("screen");
      }
      picture = bench->draw(event, viewport);
      // Nothing here may write a file, or start the compiler on random text.
      if (desk().dialog != Dialog::Buffer) desk().close_dialog();
      if (bench->memory.typing) bench->memory.focus = {};
      desk().editing = false;
      if (picture.regions.empty()) desk().presenting = false, picture = bench->draw(input, viewport);
      ASSERT_GT(picture.texts.size(), 0U);
      ASSERT_TRUE(desk().frame().seating().has(desk().frame().selection.seat));
    }
  }
}

TEST_F(Inputs, TheTitleNamesWhatIsOnScreen) {
  open("opening");
  EXPECT_EQ(window_title(desk()), "opening.cu · Toy GPU · chip view · cycle 0 — Warpwalk");
  type("h");
  EXPECT_EQ(window_title(desk()), "Course — Warpwalk");
}

TEST_F(Inputs, OneEscapeLeavesAPresentationThatBeganInTheEditor) {
  open("opening");
  type("e");
  press(Key::F5);
  press(Key::Escape);
  EXPECT_FALSE(desk().presenting);
  type("// Mine.\n");
  EXPECT_TRUE(desk().document.source.buffer.text().starts_with("// Mine."));
}

}  // namespace
}  // namespace warpwalk
