// Lessons as a learner, a lecturer and an author meet them.
#include "app/export/lesson_html.h"
#include "app/export/lesson_walk.h"
#include "app/export/pages.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "render/canvas/encode.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class Course : public DrivenWindow {
 protected:
  // A copy of the manual's example that a test may change.
  std::string own_lesson(std::string_view from = "format", std::string_view to = "format") {
    std::string text = read_text_file("tests/data/lessons/format1.yaml");
    replace_all(text, from, to);
    const std::string file = folder + "/mine.yaml";
    save_from_outside(file, text);
    return file;
  }
  void replace_code(const std::string& code) {
    press(Key{'a'}, true);
    type(code);
  }
  void close_and_reopen() {
    state().close();
    restart();
    open(folder + "/mine.yaml");
  }

  const std::string good_code =
      "__global__ void copy(float* out, const float* in) {\n  int i = threadIdx.x + 32 * blockIdx.x;\n  "
      "out[i] = in[i];\n}\n";
};

TEST_F(Course, AQuestionHidesItsAnswerAndAWrongGuessIsExplained) {
  open(own_lesson());
  EXPECT_TRUE(says("does the load fetch?") && says("1 block of 32 threads"));
  EXPECT_FALSE(says("8 sectors") || says("256") || picture.region({"knob.stride", 0}) != nullptr);
  click({"choice", 2});
  EXPECT_TRUE(says("Neighbouring lanes still share") && says("256 travel") && says("8 sectors"));
  EXPECT_FALSE(says("side by side"));
  click({"knob.stride", 3});
  EXPECT_TRUE(says("1,024 travel") && says("32 sectors"));
  expect_tidy("an answered step");
}

TEST_F(Course, TheTextFollowsThePresetAndItsTerms) {
  open(own_lesson());
  type("b");
  state().apply(action::ChoosePreset{"mi300x"});
  draw();
  EXPECT_EQ(state().frame().preset().id, "mi300x");
  EXPECT_TRUE(says("this wavefront reads"));
  const auto link =
      std::ranges::find(picture.regions, "term.warp", [](const Region& region) { return region.id.name; });
  click(RegionId(link->id));
  EXPECT_TRUE(state().shows<screen::Glossary>());
  press(Key::Escape);
  EXPECT_TRUE(says("Skipping floats"));
}

TEST_F(Course, AStepThatTheChosenGpuCannotRunSaysWhyAndRunsOnAnother) {
  open("16", "g80");
  EXPECT_TRUE(says("8800 GTX has no atomics") && says("lesson's own GPU") && !says("count.cu:"));
  EXPECT_EQ(state().frame().preset().id, "toy");
  expect_tidy("a step on another GPU");
  type("p");
  EXPECT_EQ(state().frame().preset().id, "g92");
  type("P");
  click({"lesson.own_gpu"});
  EXPECT_FALSE(says("has no atomics"));
  EXPECT_EQ(state().chosen_preset(), "");
}

TEST_F(Course, CheckingATaskCancelsNoPageThatIsOnItsWay) {
  open(own_lesson());
  state().apply(lesson_action::GoTo{1});
  draw();
  state().apply(lesson_action::Retreat{});
  state().apply(lesson_action::Check{});
  draw();
  EXPECT_TRUE(says("Skipping floats"));
}

TEST_F(Course, ARingAroundAllMultiprocessorsRunsThroughNoLabel) {
  open("2", "h100");
  state().apply(lesson_action::GoTo{1});
  draw();
  click({"lesson.next"});
  const auto ring = std::ranges::find_if(picture.shapes, [](const Shape& shape) {
    return shape.kind == Shape::Kind::Outline && shape.color == dark_theme().text && shape.bounds.w > 500;
  });
  ASSERT_NE(ring, picture.shapes.end());
  const TextRun& label = *std::ranges::find(picture.texts, "GPC 0", &TextRun::text);
  EXPECT_LT(ring->bounds.y + ring->thickness, label.pen.y - 0.75F * label.size);
}

TEST_F(Course, ATaskIsMarkedAndItsCodeOutlastsTheWindow) {
  open(own_lesson());
  click({"choice", 0});
  click({"lesson.next"});
  click({"task.check"});
  EXPECT_TRUE(says("over the limit") && !says("Task solved"));
  click({"task.hint"});
  EXPECT_TRUE(says("Neighbouring threads"));
  click({"editor"});
  replace_code("this does not compile");
  close_and_reopen();
  EXPECT_EQ(state().document().source.text(), "this does not compile");
  EXPECT_FALSE(state().document().unsaved() || state().has_recovery());

  replace_code(good_code);
  press(Key::Enter, true);
  EXPECT_TRUE(says("Task solved"));
  expect_tidy("a solved task");
  click({"task.restart"});
  EXPECT_TRUE(contains(state().document().source.text(), "threadIdx.x * 8"));
  click({"editor"});
  press(Key{'z'}, true);
  press(Key::PageUp);
  EXPECT_TRUE(says("side by side"));
  close_and_reopen();
  const LessonProgress& progress = state().tutor().progress_file.progress.lessons.at(folder + "/mine.yaml");
  EXPECT_TRUE(progress.passed);
  EXPECT_EQ(progress.code, good_code);
}

TEST_F(Course, ATasksCodeIsSavedToHandInWithoutLeavingTheLesson) {
  state().open_lesson(own_lesson(), 1, {});
  draw();
  replace_code(good_code);
  press(Key{'s'}, true);
  EXPECT_TRUE(shows("mine.cu")) << picture.words();
  fill({"path"}, folder + "/answer");
  press(Key::Enter);
  EXPECT_EQ(read_text_file(folder + "/answer.cu"), good_code);
  EXPECT_TRUE(state().tutor().at_task() && state().dialog() == Dialog::None);
}

TEST_F(Course, AClickerHoldsEachAnswerUntilItIsAskedFor) {
  open(own_lesson());
  click({"choice", 0});
  press(Key::F5);
  EXPECT_FALSE(says("256 travel"));
  for (const char* next : {"256 travel", "Your turn", "A solution", "How a GPU runs"}) {
    EXPECT_FALSE(says(next));
    press(Key::PageDown);
    EXPECT_TRUE(says(next)) << next;
    expect_tidy(next);
  }
}

TEST_F(Course, AnAnswerThatTheClassHasSeenOutlastsAGlanceAtTheWindow) {
  open(own_lesson());
  for (const Key key : {Key::F5, Key::PageDown, Key::Escape, Key::F5}) press(key);
  EXPECT_TRUE(state().presenting() && says("256 travel"));
}

TEST_F(Course, AnExportIsNamedForItsStepAndKeepsAnOpenQuestionOpen) {
  open(own_lesson());
  EXPECT_FALSE(contains(window->draw_slide(viewport, 0).words(), "sectors"));
  press(Key{'e'}, true);
  press(Key{'a'}, true);
  type(folder + "/slides/first");
  press(Key::Enter);
  press(Key{'e'}, true);
  press(Key::Enter);
  EXPECT_EQ(exported, folder + "/slides/mine-01.png");
}

TEST_F(Course, ALessonReloadsAndOutlivesItsMistakes) {
  open(own_lesson());
  const auto edit = [&](std::string_view from, std::string_view to) {
    own_lesson(from, to);
    state().poll();
    draw();
  };
  edit("view: memory", "view: memroy");
  EXPECT_TRUE(says("Skipping floats") && says("mine.yaml:29"));
  edit("global load", "barrier");
  EXPECT_TRUE(says("mine.yaml:28"));
  edit("Skipping floats", "Через один, ação, déjà");
  EXPECT_TRUE(says("Через один, ação, déjà") && !says("mine.yaml:"));
}

TEST_F(Course, EditingAStepsKernelLeavesTheLessonForThePanels) {
  open(own_lesson());
  type("b");
  click({"edit"});
  EXPECT_FALSE(state().tutor().active());
  EXPECT_TRUE(says("Launch"));
  click({"screen.course"});
  click({"course.continue"});
  EXPECT_TRUE(says("256 travel"));
}

TEST_F(Course, TwoWindowsKeepEachOthersProgressAndADamagedFileIsSetAside) {
  const std::string file = folder + "/progress.yaml";
  ProgressFile first(file), second(file);
  first.progress.lessons["a"].code = "one";
  second.progress.lessons["b"].code = "two";
  first.store();
  second.store();
  EXPECT_EQ(ProgressFile(file).progress.lessons.size(), 2U);
  for (const char* aside : {".damaged", ".damaged2"}) {
    os::write_atomically(file, "format: 9\n");
    EXPECT_TRUE(contains(ProgressFile(file).trouble, file + aside));
    EXPECT_EQ(read_text_file(file + aside), "format: 9\n");
  }
}

TEST_F(Course, TwoWindowsInOneLessonLoseNeitherAnswersNorCode) {
  const std::string file = folder + "/progress.yaml";
  ProgressFile first(file), second(file);
  first.progress.lessons["a"] = {.answers = {{"one", "yes"}}, .code = "first", .passed = true};
  first.store();
  second.progress.lessons["a"] = {.step = 2, .answers = {{"two", "no"}}};
  second.store();
  const LessonProgress merged{2, 0, {{"one", "yes"}, {"two", "no"}}, "first", {}, true};
  EXPECT_TRUE(ProgressFile(file).progress.lessons["a"] == merged);
  second.progress.lessons["a"].code = "second";
  second.store();
  first.catch_up();
  EXPECT_EQ(first.progress.lessons["a"].code, "second");
  EXPECT_EQ(read_text_file(folder + "/code-of-a-1.txt"), "first");
  EXPECT_TRUE(contains(second.trouble, "code-of-a-1.txt"));
}

TEST_F(Course, TheHomeScreenShowsOnePathAndWhatComesNext) {
  open("opening");
  type("h");
  EXPECT_TRUE(says("0 of 58 lessons and puzzles done") && says("Why a GPU") && !says("Coalescing"));
  for (const Viewport size : {Viewport{1024, 768}, Viewport{1920, 1080}, Viewport{1280, 720}}) {
    viewport = size;
    draw();
    expect_tidy("the home screen");
  }
  click({"course.part", 0});
  click({"course.part", 2});
  EXPECT_TRUE(says("Coalescing") && !says("One thread, then many"));
  click({"course.lesson", 18});
  press(Key::PageDown);
  click({"lesson.course"});
  click({"course.next"});
  EXPECT_EQ(state().tutor().lesson().id, "10-coalescing");
  EXPECT_EQ(state().tutor().step(), 1U);
}

TEST_F(Course, AFailedAttemptShowsItsSmallestCaseAndCanBeSteppedThrough) {
  open("p6");
  EXPECT_TRUE(says("An example") && says("wanted") && !says("yours"));
  const std::string start =
      "__global__ void steps(int* out, const int* in, int n) {\nint i = blockIdx.x * 8 + threadIdx.x;\n";
  const std::string wrong =
      start + "if (i < n) out[i] = in[i] + (i == 8) * 100 - (i > 0 ? in[i - 1] : 0);\n}";
  click({"editor"});
  replace_code(wrong);
  const std::string typed = state().document().source.text();
  press(Key::Enter, true);
  EXPECT_TRUE(says("The smallest case that fails") && says("yours") && says("n = 9"));
  expect_tidy("a failed task");

  click({"task.step_through"});
  const Frame& frame = state().frame();
  EXPECT_EQ(frame.plan().launch.grid.x, 2U);
  EXPECT_EQ(frame.slot(frame.selection.seat).block, 1U);
  EXPECT_EQ(frame.selection.lane, 0U);
  expect_tidy("stepping through an attempt");
  click({"task.back"});
  EXPECT_TRUE(state().is_editing() && says("The smallest case that fails"));
  EXPECT_EQ(state().frame().plan().launch.grid.x, 3U);
  EXPECT_EQ(state().document().source.text(), typed);

  click({"editor"});
  replace_code(start + "if (i < n) out[i] = in[i] - (i > 0 ? in[i - 1] : 0);\n}");
  EXPECT_TRUE(says("The case that failed") && picture.region({"task.step_through"}) == nullptr);
  press(Key::Enter, true);
  EXPECT_TRUE(says("Task solved") && says("A solution") && says("Yours"));
  expect_tidy("a solved puzzle");
  click({"lesson.next"});
  click({"course.next"});
  EXPECT_EQ(state().tutor().lesson().id, "23-first-program");
}

TEST_F(Course, JapaneseBreaksBetweenLettersButNotBeforeAFullStop) {
  std::string sentence;
  for (int i = 0; i < 12; ++i) sentence += "ワープは同時に動く。";
  open(own_lesson("Each lane of this", sentence));
  int lines = 0;
  for (const TextRun& run : picture.texts) {
    EXPECT_FALSE(run.text.starts_with("。") || run.text.starts_with("ー"));
    lines += contains(run.text, "。") ? 1 : 0;
  }
  EXPECT_GE(lines, 3);
  expect_tidy("Japanese text");
}

TEST_F(Course, ALecturersTextStaysTextOnTheWebPage) {
  const std::string html =
      lessons_html(*window, {own_lesson("Skipping floats", "<script>alert(\"x\")</script>")}, {});
  EXPECT_FALSE(contains(html, "<script"));
  EXPECT_TRUE(contains(html, R"(<span class="keyword">const</span>)"));
  EXPECT_TRUE(contains(html, "<summary>stride: 8</summary><p>The warp wants 128 bytes, and 1,024 travel."));
  EXPECT_TRUE(contains(html, "&#60;script&#62;alert(&#34;x&#34;)"));
  EXPECT_TRUE(contains(html, R"(<a href="#term-warp">warp</a>)") && contains(html, R"(id="term-warp")"));
}

TEST_F(Course, ALessonHoldsImagesAndExportsAsAPdf) {
  os::write_atomically(folder + "/rows.png", to_png({40, 20, std::vector<Color>(800, Color::hex(0xff0000))}));
  const std::string lesson = own_lesson("Each lane of this", "Look. ![Two rows](rows.png) Each lane of this");
  open(lesson);
  ASSERT_EQ(picture.images.size(), 1U);
  EXPECT_EQ(picture.images[0].pixels[0], Color::hex(0xff0000));
  EXPECT_TRUE(says("Each lane of this") && !says("Two rows"));
  EXPECT_TRUE(contains(lessons_html(*window, {lesson}, {}), R"(<img alt="Two rows" src="data:image/png)"));
  const std::string text = text_of_pdf(lessons_pdf(*window, {lesson}, {}));
  EXPECT_TRUE(contains(text, "Skipping floats") && contains(text, "256 travel") &&
              contains(text, "Your turn"))
      << text;
  EXPECT_EQ(std::ranges::count(text, '\f'), 3) << "the question, its answer and the task";

  std::filesystem::remove(folder + "/rows.png");
  state().open_lesson(lesson, 0, {});
  draw();
  EXPECT_TRUE(says("there is no picture") && says("rows.png")) << picture.words();
}

TEST_F(Course, AHighlightThatFindsNothingIsAnError) {
  LessonReport report;
  verify_pictures(*window, own_lesson("view: memory", "view: chip\n    highlight: [sm 0, sm 4]"), {}, report);
  ASSERT_EQ(report.errors.size(), 1U);
  EXPECT_TRUE(contains(report.errors[0].cause, "no part `sm 4`") &&
              contains(report.errors[0].cause, "`sm` (4)"));
}

}  // namespace
}  // namespace warpwalk
