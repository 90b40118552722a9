// Keys, clicks and the wheel on the window.
#include <random>

#include "app/main_window/window_title.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

using Inputs = DrivenWindow;

TEST_F(Inputs, KeysMoveThroughTimeAndAPausedWindowRests) {
  open("opening");
  EXPECT_TRUE(shows("cycle 0 of"));
  EXPECT_FALSE(window->ui_memory().redraw_at);
  press(Key::Right);
  const Cycle first = state().frame().now;
  press(Key::PageDown);
  EXPECT_GT(state().frame().now, first);
  press(Key::Left);
  EXPECT_EQ(state().frame().now, first);
  press(Key::End);
  EXPECT_TRUE(shows("twice has finished"));
  press(Key::Home);
  press(Key::Space);
  EXPECT_GT(state().frame().now, 0U);
  press(Key::Space);
  EXPECT_FALSE(window->ui_memory().redraw_at);
}

TEST_F(Inputs, ClicksSelectAndTheWheelDivesToALane) {
  open("opening");
  click({"panel.timeline"});
  click({"timeline"}, {0.3F, 0.5F});
  EXPECT_NEAR(state().frame().now, 0.3 * state().frame().last_cycle(), 3);
  click({"stage.sm", 2}, {0.5F, 0.05F});
  EXPECT_EQ(state().frame().selection.seat.multiprocessor, 2U);
  click({"line", 7});
  EXPECT_EQ(state().frame().selection.line, 7);
  for (const RegionId& part :
       {RegionId{"stage.sm", 1}, RegionId{"stage.warp", 9}, RegionId{"stage.lane", 20}}) {
    const View from = state().look().view;
    ASSERT_NE(picture.region(part), nullptr) << part.name;
    input.pointer = picture.region(part)->bounds.centre();
    for (int notch = 0; notch < 12 && state().look().view == from; ++notch) draw({.wheel = {0, 1}});
  }
  EXPECT_EQ(state().look().view, View::Lane);
  EXPECT_EQ(state().frame().selection.seat, (Seat{1, 1, 1}));
  EXPECT_EQ(state().frame().selection.lane, 20U);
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
  const std::string letters = "123456mwlafbusozx[]tv+-0kqy.";
  const std::array keys{Key::Right, Key::Right,  Key::Left,     Key::Space, Key::End, Key::Home,
                        Key::Down,  Key::Escape, Key::Tab,      Key::F5,    Key::F2,  Key::F7,
                        Key::F8,    Key::F9,     Key::PageDown, Key::PageUp};
  for (const char* name : {"reduction", "race", "texture"}) {
    restart();
    open(name);
    change_setting(&Settings::panels, {"instructions", "launch", "values", "timeline"});
    for (int turn = 0; turn < 250; ++turn) {
      const Region& region = picture.regions[random() % picture.regions.size()];
      Input event{.pointer = region.bounds.centre(), .seconds = input.seconds += 0.15};
      switch (random() % 4) {
        case 0:
          event.keys = {
              {.key = static_cast<Key>(letters[random() % letters.size()]), .shift = random() % 4 == 0}};
          break;
        case 1:
          event.keys = {{keys[random() % keys.size()]}};
          break;
        case 2:
          event.wheel.y = static_cast<float>(random() % 7) - 3;
          break;
        default:
          event.pressed = event.released =
              !region.id.name.starts_with("screen") && !region.id.name.starts_with("files");
      }
      picture = window->draw(event, viewport);
      // Nothing here may write a file, or start the compiler on random text.
      if (state().dialog() != Dialog::Buffer) state().apply(action::ShowDialog{});
      if (state().is_editing()) state().apply(action::SetEditing{false});
      if (window->ui_memory().typing != UiMemory::Typing::Nothing)
        window->draw({.pressed = true, .released = true, .seconds = input.seconds}, viewport);
      if (picture.regions.empty()) {
        state().apply(action::Present{std::nullopt});
        picture = window->draw(input, viewport);
      }
      ASSERT_GT(picture.texts.size(), 0U);
      ASSERT_TRUE(state().frame().seating().has(state().frame().selection.seat));
    }
  }
}

TEST_F(Inputs, AShortcutGoesByItsKeyAndShiftWhateverItTypes) {
  open("opening");
  draw({.keys = {{.key = Key{'m'}, .text = "M"}}});  // With Caps Lock.
  draw({.keys = {{.key = Key{'m'}, .text = "ь"}}});
  EXPECT_EQ(state().frame().selection.seat.multiprocessor, 2U);
  draw({.keys = {{.key = Key{'m'}, .shift = true, .text = "m"}}});
  EXPECT_EQ(state().frame().selection.seat.multiprocessor, 1U);
  draw({.keys = {{.key = Key{'3'}, .text = "\""}}});  // On a French keyboard, as is the next.
  draw({.keys = {{.key = Key{'6'}, .text = "-"}}});
  EXPECT_EQ(state().look().view, View::Warp);
  EXPECT_LT(state().settings().scale, 1);
}

TEST_F(Inputs, TheTitleNamesWhatIsOnScreen) {
  open("opening");
  EXPECT_EQ(window_title(state()), "opening.cu · Toy GPU · chip view · cycle 0 — Warpwalk");
  type("h");
  EXPECT_EQ(window_title(state()), "Course — Warpwalk");
}

TEST_F(Inputs, OneEscapeLeavesAPresentationThatBeganInTheEditor) {
  open("opening");
  type("e");
  press(Key::F5);
  press(Key::Escape);
  EXPECT_FALSE(state().presenting());
  type("// Mine.\n");
  EXPECT_TRUE(state().document().source.text().starts_with("// Mine."));
}

}  // namespace
}  // namespace warpwalk
