// Making a talk in the window, and giving it.
#include "app/export/export.h"
#include "app/export/headless.h"
#include "app/export/pages.h"
#include "app/main_window/window_title.h"
#include "render/canvas/encode.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class Talks : public DrivenWindow {
 protected:
  const TalkSession& talk() { return state().talk(); }
  void add_step(const std::string& title) {
    type("k");
    type("K");
    type(title);
    press(Key::Enter);
  }
  // At the start on the chip, at an access in memory, and at the end.
  void make_three_steps() {
    open("coalescing");
    add_step("A");
    state().apply(command::Step{Direction::Forward, StepUnit::Access});
    type("5");
    add_step("B");
    press(Key::End);
    add_step("C");
  }
  std::string titles() {
    std::string all;
    for (const TalkStep& step : talk().talk().steps) all += step.title;
    return all;
  }
  void answer_file_dialog(const std::string& file) {
    fill({"path"}, file);
    press(Key::Enter);
  }
};

TEST_F(Talks, StepsAreReorderedReplacedAndDeletedWithUndo) {
  make_three_steps();
  expect_tidy("the strip");
  drag(picture.region({"talk.step", 2})->bounds.centre(), picture.region({"talk.step", 0})->bounds.centre());
  EXPECT_EQ(titles(), "CAB");
  click({"talk.later"});
  click({"talk.step", 0});
  click({"talk.delete"});
  EXPECT_EQ(titles(), "CB");
  type("3");
  choose("talk.more", "Replace");
  EXPECT_EQ(talk().step().moment->view, View::Warp);
  for (const char* before : {"CB", "ACB", "CAB", "ABC", "AB"}) {
    press(Key{'z'}, true);
    EXPECT_EQ(titles(), before);
  }
  press(Key{'y'}, true);
  EXPECT_EQ(titles(), "ABC");
}

TEST_F(Talks, StepsOfOneRunTravelWithoutLoadingIt) {
  make_three_steps();
  click({"talk.step", 0});
  const auto loaded = state().frame().loaded;
  const Cycle goal = talk().talk().steps[1].moment->cycle;
  std::set<Cycle> passed;
  window->draw({.keys = {{Key::PageDown}}, .seconds = input.seconds}, viewport);
  for (int pass = 0; pass < 200 && talk().busy(); ++pass) {
    window->draw({.seconds = input.seconds += 0.05}, viewport);
    passed.insert(state().frame().now);
  }
  EXPECT_GT(passed.size(), 4U);
  EXPECT_EQ(state().frame().now, goal);
  EXPECT_EQ(state().frame().loaded, loaded);
}

TEST_F(Talks, TheLecturerStraysAndComesBackWithOneKey) {
  make_three_steps();
  click({"talk.step", 1});
  type("K");
  fill({"step.caption"}, "My own words.");
  click({"step.done"});
  press(Key::F5);
  EXPECT_TRUE(says("My own words.") && says("Toy GPU"));
  type("p");
  type("e");
  type("// What if?\n");
  EXPECT_TRUE(state().presenting() && says("// What if?") && says("8800") && !says("My own words."));
  const Cycle cycle = talk().step().moment->cycle;
  press(Key::F2);
  ASSERT_EQ(state().dialog(), Dialog::Unsaved)
      << "this kernel is not yet a step's, so its edits are asked about";
  click({"unsaved.discard"});
  EXPECT_TRUE(says("My own words.") && says("Toy GPU") && state().frame().now == cycle);

  type("e");
  type("// Or this?\n");
  press(Key::F2);
  EXPECT_TRUE(says("My own words.") && !contains(state().document().source.text(), "Or this"));
  press(Key::F2);
  EXPECT_TRUE(contains(state().document().source.text(), "Or this"));
}

TEST_F(Talks, AQuestionHoldsItsStepBackAndNotesStayPrivate) {
  make_three_steps();
  choose("talk.more", "Add what is on screen as a question");
  fill({"step.prompt"}, "How many <b>sectors?");
  fill({"step.choice", 0}, "Four");
  fill({"step.choice", 1}, "Eight");
  click({"step.right", 1});
  fill({"step.notes"}, "Wait");
  press(Key::Enter);
  type("for them.");
  expect_tidy("the step's dialog");
  click({"step.done"});
  press(Key::F5);
  EXPECT_TRUE(says("How many <b>sectors?") && says("Four") && !says("Toy GPU") && !says("Wait"));
  EXPECT_TRUE(
      contains(window->draw_notes({960, 540}, {"10:15", 3}).words(), "The answer: Eight\nWait\nfor them."));
  press(Key::PageDown);
  EXPECT_TRUE(says("Eight") && !says("Four") && says("Toy GPU"));

  const std::string pdf = text_of_pdf(talk_pdf(*window, "t", {})), html = talk_html(*window, "t", {});
  EXPECT_EQ(std::ranges::count(pdf, '\f'), 5);
  EXPECT_TRUE(contains(pdf, "How many <b>sectors?") && contains(html, "How many &#60;b&#62;sectors?"));
  EXPECT_FALSE(contains(pdf, "for them") || contains(html, "for them"));
}

TEST_F(Talks, ItIsSavedWholeAndAskedAboutUntilThen) {
  make_three_steps();
  os::write_atomically(folder + "/board.png", to_png({8, 4, std::vector<Color>(32, Color::hex(0x00ff00))}));
  choose("talk.more", "Add a picture");
  answer_file_dialog(folder + "/board.png");
  type("c");
  add_step("D");
  press(Key{'q'}, true);
  ASSERT_EQ(state().dialog(), Dialog::UnsavedTalk);
  click({"unsaved.save"});
  answer_file_dialog(folder + "/mine");
  EXPECT_TRUE(state().is_quitting());

  std::filesystem::remove(folder + "/board.png");
  restart();
  open(folder + "/mine.talk");
  EXPECT_EQ(titles(), "ABCboardD");
  press(Key::F5);
  for (int step = 0; step < 3; ++step) press(Key::PageDown);
  EXPECT_EQ(picture.images.at(0).pixels.at(0), Color::hex(0x00ff00));
  press(Key::PageDown);
  EXPECT_TRUE(says("Tesla C2050") && window_title(state()).starts_with("Step 5 of 5 · Compare"));
}

TEST_F(Talks, AnUnsavedTalkOutlastsACrash) {
  make_three_steps();
  state().poll();
  restart();
  open("opening");
  click({"recovery.restore"});
  EXPECT_EQ(titles(), "ABC");
  EXPECT_TRUE(talk().unsaved());
}

TEST_F(Talks, ThePenInksUntilTheNextStepAndABlankScreenHidesAll) {
  make_three_steps();
  press(Key::F5);
  const auto inked = [&] {
    return std::ranges::any_of(picture.shapes, [](const Shape& shape) {
      return shape.depth > 0 && shape.kind == Shape::Kind::Line && shape.bounds.w > 190;
    });
  };
  type("q");
  drag({300, 300}, {500, 340});
  EXPECT_TRUE(inked() && talk().scripted() != nullptr);
  press(Key::PageUp);
  EXPECT_FALSE(inked());
  type(".");
  EXPECT_EQ(picture.shapes.back().bounds, (Rect{0, 0, 1280, 720}));
  EXPECT_EQ(picture.shapes.back().color, Color::hex(0));
  press(Key::Escape);
  EXPECT_TRUE(state().presenting() && !state().presenting()->blank);
}

TEST_F(Talks, MomentsOpenTogetherAsATalk) {
  state().open_talk({"tests/data/moments/format1.moment", "tests/data/moments/format2.moment",
                     "tests/data/moments/format3.moment"},
                    {});
  draw();
  EXPECT_EQ(titles(), "format1format2format3");
  for (int step = 0; step < 2; ++step) press(Key::PageDown);
  EXPECT_TRUE(state().frame().errors.empty() && state().look().view == View::Data);
}

TEST_F(Talks, TheExampleIsLargeAndTidyOnASmallProjectorInBothThemes) {
  constexpr float kLeastPixels = 11;
  for (const bool dark : {true, false}) {
    restart();
    change_setting(&Settings::dark, dark);
    open_talk_on(state(), {"assets/talks/tiling.talk"}, 0, {});
    press(Key::F5);
    int pages = 0;
    for (std::string before; picture.words() != before; ++pages) {
      EXPECT_EQ(layout_faults(picture, kLeastPixels), std::vector<std::string>{}) << talk().step().title;
      before = picture.words();
      press(Key::PageDown);
    }
    EXPECT_EQ(pages, 11) << "ten steps, of which one is a question";
  }
}

}  // namespace
}  // namespace warpwalk
