// Widgets, by pointer and by keyboard.
#include "tests/render/easel.h"

namespace warpwalk {
namespace {

using Widgets = Easel;

TEST_F(Widgets, MenusWorkByPointerAndByKeyboard) {
  std::optional<std::size_t> chosen;
  const auto body = [&](Ui& ui) {
    if (const auto item = ui.menu("m", {10, 10, 100, 28}, "Pick", {{"a"}, {"b"}, {"c"}})) chosen = item;
  };
  const Picture open = draw(body, click(draw(body), {"m"}));
  draw(body);
  draw(body, click(open, {"m.item", 2}));
  EXPECT_EQ(chosen, 2U);
  for (const Key key : {Key::Tab, Key::Enter, Key::Down, Key::Enter}) draw(body, {.keys = {{key}}});
  EXPECT_EQ(chosen, 1U);
  EXPECT_EQ(draw(body).region({"m.item", 0}), nullptr);
}

TEST_F(Widgets, APaneScrollsAsFarAsItsContentGoes) {
  constexpr Rect kPane{0, 0, 200, 100};
  float top = 0, height = 250;
  const auto body = [&](Ui& ui) {
    ui.scrolling("pane", kPane, [&](Rect room) {
      top = room.y;
      return height;
    });
  };
  draw(body);
  EXPECT_TRUE(memory.redraw_at) << "the scroll bar needs the height that was just found";
  draw(body);
  draw(body, {.pointer = {300, 50}, .wheel = {0, -99}});
  EXPECT_EQ(top, 0) << "the pointer is elsewhere";
  draw(body, {.pointer = {50, 50}, .wheel = {0, -99}});
  EXPECT_EQ(top, -150);
  draw([&](Ui& ui) {
    ui.reveal("pane", kPane, 0, 20);
    body(ui);
  });
  EXPECT_EQ(top, 0);
}

TEST_F(Widgets, AFieldEditsAnywhereInItsTextAndShowsItAsTyped) {
  std::string text = "a`b";
  const auto body = [&](Ui& ui) { ui.text_field({"f"}, {0, 0, 200, 32}, text); };
  const auto press = [&](const KeyPress& key) { return draw(body, {.keys = {key}}); };
  draw(body);
  for (const KeyPress& key :
       std::initializer_list<KeyPress>{{Key::Tab}, {Key::Left}, {.text = "ж##"}, {Key::Home}, {Key::Delete}})
    press(key);
  EXPECT_EQ(draw(body).words(), "`ж##b");
  press({.key = Key::End, .shift = true});
  press({.key = Key{'x'}, .control = true});
  EXPECT_EQ(memory.copied, "`ж##b");
  text = "new";
  draw(body);
  press({.key = Key{'v'}, .control = true, .text = "er\n"});
  EXPECT_EQ(text, "newer");
}

TEST_F(Widgets, AFieldOfManyLinesWrapsWithoutChangingItsText) {
  std::string text = "wwwww mmmmm";
  const auto body = [&](Ui& ui) { ui.text_field({"f"}, {0, 0, 130, 120}, text, {.many_lines = true}); };
  EXPECT_EQ(draw(body).words(), "wwwww\nmmmmm");
  for (const KeyPress& key : std::initializer_list<KeyPress>{{Key::Tab},
                                                             {.text = " жжжжж"},
                                                             {Key::Enter},
                                                             {.text = "a b"},
                                                             {Key::Home},
                                                             {Key::Up},
                                                             {.text = "!"}}) {
    draw(body, {.keys = {key}});
    draw(body);
  }
  EXPECT_EQ(text, "wwwww mmmmm !жжжжж\na b");
  EXPECT_EQ(draw(body).words(), "wwwww\nmmmmm\n!жжжжж\na b");
}

TEST_F(Widgets, ADialogKeepsClicksFromWhatLiesUnderIt) {
  int presses = 0;
  bool is_open = true;
  const auto body = [&](Ui& ui) {
    presses += ui.button({"under"}, {0, 0, 40, 20}, "Run") ? 1 : 0;
    if (is_open && ui.dialog(200, 100, "Sure?").dismissed) is_open = false;
  };
  draw(body, click(draw(body), {"under"}));
  EXPECT_TRUE(presses == 0 && !is_open);
  draw(body, click(draw(body), {"under"}));
  EXPECT_EQ(presses, 1);
}

TEST_F(Widgets, ATipWaitsAndAKeyPutsItAway) {
  const auto body = [](Ui& ui) { ui.button({"b"}, {0, 0, 80, 30}, "Run", Emphasis::Plain, "Runs it"); };
  const Point on_it = draw(body).region({"b"})->bounds.centre();
  draw(body, {.pointer = on_it, .seconds = 1});
  EXPECT_FALSE(tip);
  draw(body, {.pointer = on_it, .seconds = 2});
  EXPECT_EQ(tip.value_or(Tip{}).text, "Runs it");
  draw(body, {.pointer = on_it, .keys = {{Key::Space}}, .seconds = 3});
  draw(body, {.pointer = on_it, .seconds = 9});
  EXPECT_FALSE(tip);
}

TEST_F(Widgets, ASliderMovesInStepsAndStopsAtItsEnds) {
  double value = 0;
  const auto body = [&](Ui& ui) { ui.slider({"s"}, {0, 0, 214, 20}, value, 0, 100, 10); };
  draw(body);
  draw(body, {.pointer = {7 + 68, 10}, .down = true, .pressed = true});
  EXPECT_EQ(value, 30);
  draw(body, {.pointer = {390, 10}, .down = true});
  EXPECT_EQ(value, 100);
}

}  // namespace
}  // namespace warpwalk
