#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"
#include "core/lesson/script.h"
#include "core/lesson/sources.h"
#include "core/lesson/verify.h"
#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

constexpr const char* kSample = "tests/data/lessons/format1.yaml";

LessonRuns lab_of(const std::string& file) { return LessonRuns(load_lesson(file)); }

std::string own_folder() {
  return testing::TempDir() + testing::UnitTest::GetInstance()->current_test_info()->name() + "/";
}

LessonRuns lab_with_text(const std::string& text) {
  os::write_atomically(own_folder() + "mine.yaml", text);
  return lab_of(own_folder() + "mine.yaml");
}

// The sample, with one piece replaced.
LessonRuns changed_sample(std::string_view from, std::string_view to) {
  std::string text = read_text_file(kSample);
  const std::size_t at = text.find(from);
  EXPECT_NE(at, std::string::npos) << from;
  return lab_with_text(text.replace(at, from.size(), to));
}

std::string script_of(LessonRuns& lesson_runs, std::size_t step, const std::string& preset = "",
                      const KnobSettings& turned = {}) {
  return page_script(
      compose_page(lesson_runs, step, variant_for(lesson_runs.lesson(), step, preset).with(turned)),
      Vocabulary::Nvidia);
}

TEST(Lesson, TheSampleOfFormat1StillVerifies) {
  LessonRuns lesson_runs = lab_of(kSample);
  const LessonReport report = verify_lesson(lesson_runs);
  EXPECT_TRUE(report.errors.empty() && report.warnings.empty());
  EXPECT_EQ(report.pages, 5U);
}

TEST(Lesson, AnswersFollowTheGpuAndTheExplanationFollowsTheKnobs) {
  LessonRuns lesson_runs = lab_of(kSample);
  EXPECT_TRUE(
      contains(script_of(lesson_runs, 0),
               "Not 4: That would hold the floats only if they lay side by side.\nAnswer: 8\nNot 32:"));
  // A strided load on the G80 takes a transaction for each thread, so a listed guess becomes the answer.
  EXPECT_TRUE(contains(script_of(lesson_runs, 0, "g80"), "Answer: 32\nThe warp"));
  const std::string turned = script_of(lesson_runs, 0, "", {{"stride", "8"}});
  EXPECT_TRUE(contains(turned, "Answer: 8\n") && contains(turned, "128 bytes, and 1,024 travel")) << turned;
}

TEST(Lesson, AStepFindsItsEventOnAnyGpu) {
  LessonRuns lesson_runs = lab_of(kSample);
  std::set<Cycle> cycles;
  for (const char* preset : {"toy", "g80", "h100", "mi300x"}) {
    const Page page = compose_page(lesson_runs, 0, variant_for(lesson_runs.lesson(), 0, preset));
    Session session;
    for (const Command& command : commands_for(*page.moment)) session.apply(command);
    const auto frame = session.frame();
    EXPECT_EQ(frame->access->when + 1, frame->now) << preset;
    EXPECT_EQ(frame->access->accesses.front().kind, AccessKind::Load) << preset;
    cycles.insert(frame->now);
  }
  EXPECT_GT(cycles.size(), 2U);
}

TEST(Lesson, EventsCountAndChooseTheirBlock) {
  const auto moment = [](const std::string& event) {
    LessonRuns lesson_runs = changed_sample("  scene: swap\n", "  scene: swap\n  at: " + event + "\n");
    return *compose_page(lesson_runs, 1, variant_for(lesson_runs.lesson(), 1)).moment;
  };
  const Cycle load = moment("{event: global load, block: 5}").cycle;
  EXPECT_EQ(moment("{line: 'out[i]', opcode: ld, block: 5, nth: last}").cycle, load);
  EXPECT_EQ(moment("{event: global load, block: 5, wait: 7}").cycle, load + 7);
  EXPECT_GT(moment("{event: global load, block: 5, done: true}").cycle, load + 7);
  EXPECT_EQ(moment("{event: global load, block: 5}").selection.seat.multiprocessor, 1U);
  EXPECT_EQ(moment("{event: block end, block: any, nth: last}").cycle, moment("end").cycle);
  EXPECT_EQ(moment("50%").cycle, moment("end").cycle / 2);
}

TEST(Lesson, ALinesFigureLeavesOutTheSameLineOfAHeader) {
  os::write_atomically(own_folder() + "first.h", "\n__device__ int first(const int* p) { return p[0]; }\n");
  LessonRuns lesson_runs = lab_with_text(R"(format: 1
title: Lines
scenes:
  sum:
    language: cuda
    code: |
      #include "first.h"
      __global__ void sum(int* a, const int* b) { int second = b[1];
        *a = first(b) + second; }
    grid: 1
    block: 1
    args: {a: [0], b: [1, 2]}
steps:
  - title: Loads
    text: Here $(on_line('b[1]', 'global_load_requests')) of $(global_load_requests).
)");
  EXPECT_THAT(script_of(lesson_runs, 0), testing::HasSubstr("Here 1 of 2."));
}

TEST(Lesson, ScenesKeepTheirOwnNamesAndMayPassThemToTheCompiler) {
  const auto twins = [](const std::string& defines) {
    const std::string scene =
        "{language: cuda, code: '__global__ void k() {}', grid: 1, block: 1" + defines + "}";
    return lab_with_text("format: 1\ntitle: Twins\nscenes:\n  one: " + scene + "\n  two: " + scene +
                         "\nsteps: [{title: First, text: Look., scene: one}]\n");
  };
  LessonRuns alike = twins("");
  for (const char* name : {"one", "two"})
    EXPECT_EQ(alike.experiment(variant_for(alike.lesson(), 0).with({{kSceneKnob, name}}))->setup.name, name);

  twins(", defines: ['NAME=$(scene)']");
  std::vector<SourceBuild> sources;
  add_lesson_sources(load_lesson(own_folder() + "mine.yaml"), sources);
  std::set<std::string> defines;
  for (const SourceBuild& each : sources) defines.insert(each.source.defines.at(0));
  EXPECT_THAT(defines, testing::ElementsAre("NAME=one", "NAME=two"));
}

TEST(Lesson, MistakesInTheFileAreNamedAtTheirLine) {
  const std::array<const char*, 3> cases[] = {
      {"format: 1", "format: 3", "mine.yaml:1"},
      {"view: memory", "view: memroy", "did you mean `memory`?"},
      {"at: global load", "at: global lod", "did you mean `global load`?"},
      {"at: global load", "at: {event: end, line: x}", "only with an event that is an instruction"},
      {"at: global load", "at: barrier",
       "mine.yaml:28:9: step 1: this run on the Toy GPU has no such `barrier`"},
      {"at: global load", "at: {event: global load, warp: 1}", "has no such `global load`"},
      {"at: global load", "at: {line: nowhere}", "no line with `nowhere`"},
      {"at: global load", "at: {wait: $(now.cycle)}", "its own moment"},
      {"at: global load", "at: global load\n    from: end", "`from` must come before `at`"},
      {"view: memory", "claims: cycles < 1", "the claim `cycles < 1` is false"},
      {"view: memory", "lane: 32", "no lane `32`"},
      {"view: memory", "charts: {title: A, figure: cycles}", "needs `runs`"},
      {"knobs: [stride]", "knobs: [strid]", "did you mean `stride`?"},
      {"[2, 1, 4, 8]", "[2, 1, four]", "step 1 with `stride` at four"},
      {"stride: $(stride)", "stride: $(cycles)", "only knobs can be used here"},
      {"answer: access.count", "answer: access.cont",
       "mine.yaml:33: step 1: in `access.cont`: there is no figure or knob"},
      {"* stride];", "* stride]", "mine.yaml:10"},
      {"limit: 32", "limit: 31", "the solution does not pass"},
      {"limit: 32", "limit: 256", "the starting code already passes"},
      {"{random: 100}}}\n", "iota}}\n", "the same on fresh inputs"},
      {"results: [out]", "results: [sum]", "there is no buffer `sum`"}};
  for (const auto& [from, to, cause] : cases)
    EXPECT_TRUE(test::refuses(
        [&] {
          LessonRuns lesson_runs = changed_sample(from, to);
          if (const LessonReport report = verify_lesson(lesson_runs); !report.errors.empty())
            throw InputError(report.errors);
        },
        cause));
}

TEST(Lesson, ADamagedFileIsReadOrRefused) {
  const std::string sample = read_text_file(kSample), file = testing::TempDir() + "damaged-lesson.yaml";
  const std::vector<std::string> pieces{"",          "[]", "{}", "~",  "0",    "-1", "$(",
                                        "$(stride)", "\n", ": ", "- ", "1e99", "[[", "é"};
  EXPECT_TRUE(rc::check([&] {
    std::string text = sample;
    const auto anywhere = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, sample.size()));
    os::write_atomically(file,
                         text.replace(*anywhere, *rc::gen::inRange(0, 12), *rc::gen::elementOf(pieces)));
    try {
      const LessonRuns lesson_runs = lab_of(file);
      for (const LessonStep& step : lesson_runs.lesson().steps)
        RC_ASSERT(lesson_runs.setup_for({step.settings}).scene.file == file);
    } catch (const InputError& error) {
      RC_ASSERT(error.diagnostics().front().place.line > 0);
    }
  }));
}

TEST(Course, NamesFindLessonsButNotScenes) {
  EXPECT_EQ(lesson_file_for("10"), lesson_file_for("10-coalescing"));
  EXPECT_TRUE(lesson_file_for("10").value_or("").ends_with("10-coalescing.yaml"));
  EXPECT_TRUE(lesson_file_for("p3").value_or("").ends_with("p03-guard.yaml"));
  EXPECT_EQ(lesson_file_for(kSample), kSample);
  for (const char* other : {"coalescing", "assets/examples/banks.yaml", "99", "p99", ""})
    EXPECT_FALSE(lesson_file_for(other)) << other;
}

TEST(Course, ThePathHoldsEveryLessonAndPuzzleOnce) {
  std::vector<std::string> ids;
  for (const char* folder : {"assets/lessons", "assets/puzzles"})
    for (const auto& entry : std::filesystem::directory_iterator(folder))
      if (entry.is_regular_file()) ids.push_back(entry.path().stem());
  EXPECT_THAT(lesson_ids(), testing::UnorderedElementsAreArray(ids));
}

}  // namespace
}  // namespace warpwalk
