// What a task lets pass, and what it says of the rest.
#include "core/lesson/task.h"

#include <gmock/gmock.h>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/lesson/mutants.h"
#include "core/lesson/verify.h"

namespace warpwalk {
namespace {

using testing::HasSubstr;

std::string missed_in(const TaskMark& mark) {
  std::string missed = mark.passed() ? "passed" : "";
  for (const TaskVerdict& verdict : mark.verdicts) missed += verdict.met ? "" : verdict.message;
  return missed;
}

TaskMark mark_code(LessonRuns& lesson_runs, const std::string& code) {
  return mark_task(lesson_runs, {.settings = lesson_runs.lesson().steps.back().settings, .code = code}, 77);
}

TaskMark mark_copy(const std::string& body) {
  LessonRuns lesson_runs(load_lesson("tests/data/lessons/format1.yaml"));
  return mark_code(
      lesson_runs,
      "__global__ void copy(float* out, const float* in) {\nint i = blockIdx.x * 32 + threadIdx.x;\n" + body +
          "\n}\n");
}

LessonRuns lab_of_task(const std::string& text) {
  const std::string file =
      testing::TempDir() + testing::UnitTest::GetInstance()->current_test_info()->name() + ".yaml";
  os::write_atomically(file, text);
  return LessonRuns(load_lesson(file));
}

TEST(Task, TakesAnyGoodAnswerAndSaysWhatIsWrongWithOthers) {
  const std::pair<const char*, const char*> cases[] = {
      {"out[255 - i] = in[255 - i];", "passed"},
      {"i = threadIdx.x * 8 + blockIdx.x; out[i] = in[i];", "Sectors loaded: 256, over the limit of 32."},
      {"out[i] = in[i] + (i == 9);", "`out[9]` is "},
      {"out[i] = in[i] + (i == 41);", "It was last written by thread 9 of block 1 on line 3."},
      {"if (i < 248) out[i] = in[i];", "The last 8 elements of `out` were never written."},
      {"out[i] = in[(i + 1) % 256];", "Each holds what belongs one place after it."},
      {"out[i] = fabsf(in[i]);", "With negative numbers, all 256 elements of `out` are wrong."},
      {"out[i] = in[i]; out[i + 256] = 0;", "The checks find a mistake on line 3."},
      {"for (;;) out[i] += in[0];", "The kernel does not finish."},
      {"out[j] = 1;", "Line 3: use of undeclared identifier"}};
  for (const auto& [body, words] : cases) EXPECT_THAT(missed_in(mark_copy(body)), HasSubstr(words)) << body;
}

TEST(Task, AnAnswerMayRenameAndMoveItsParameters) {
  LessonRuns lesson_runs(load_lesson("tests/data/lessons/format1.yaml"));
  for (const char* parameters : {"float* to, const float* in", "const float* in, float* to"})
    EXPECT_EQ(
        missed_in(mark_code(lesson_runs, "__global__ void mine(" + std::string(parameters) +
                                             ") { int i = blockIdx.x * 32 + threadIdx.x; to[i] = in[i]; }")),
        "passed")
        << parameters;
}

TEST(Task, AFailureHoldsItsArraysAndLeadsToItsThread) {
  const TaskFailure failure = mark_copy("out[i] = in[i] + (i == 41);").failure.value();
  const TaskResult& result = failure.data.results.at(0);
  EXPECT_EQ(result.wanted.numbers, failure.data.inputs.at(0).numbers);
  EXPECT_EQ(result.got.at(41), result.wanted.numbers.at(41) + 1);
  EXPECT_EQ(result.fates.at(41), Fate::Wrong);
  EXPECT_EQ(std::ranges::count(result.fates, Fate::Right), 255);
  Session session;
  for (const Command& command : commands_for(moment_of(failure))) session.apply(command);
  EXPECT_EQ(session.frame()->slot(session.frame()->selection.seat).block, 1U);
  EXPECT_EQ(session.frame()->selection.lane, 9U);
}

TEST(Task, APassSetsTheFiguresBesideTheSolutions) {
  const TaskMark mark = mark_copy("out[i] = in[i] * 2 / 2;");
  EXPECT_EQ(mark.score, 1);
  EXPECT_EQ(mark.figures.at(0).attempt, 32);
  EXPECT_EQ(mark.figures.at(0).solution, 32);
  EXPECT_GT(mark.figures.at(1).attempt, mark.figures.at(1).solution);
}

TEST(Task, DoesNotTakeAnAnswerFromAnotherFile) {
  const std::string answer = testing::TempDir() + "warpwalk-answer.h";
  os::write_atomically(answer, "out[i] = in[i];\n");
  EXPECT_EQ(missed_in(mark_copy("#include \"" + answer + '"')),
            "The code reads `warpwalk-answer.h`, which is no part of this task.");
}

constexpr const char* kOldMaximum = R"(format: 1
title: Old
scenes:
  best:
    language: cuda
    code: '__global__ void best(int* top, const int* in, int n) {}'
    grid: 4
    block: 32
    args: {top: {count: 1, fill: -1000}, in: {count: 100, fill: {random: 1000}}, n: 100}
steps: [{title: Look, text: Look.}]
task:
  title: Task
  text: Find the largest.
  results: [top]
  solution:
    code: |
      __global__ void best(int* top, const int* in, int n) {
        int i = blockIdx.x * 32 + threadIdx.x;
        if (i < n) atomicMax(top, in[i]);
      }
)";

TEST(Task, AFileOfFormat1GetsTheSizesAndInputsThatItsSolutionCanTake) {
  const auto missed = [](LessonRuns& lesson_runs, const std::string& line) {
    return missed_in(mark_code(
        lesson_runs,
        "__global__ void best(int* top, const int* in, int n) {\nint i = blockIdx.x * 32 + threadIdx.x;\n" +
            line + "}"));
  };
  LessonRuns lesson_runs = lab_of_task(kOldMaximum);
  EXPECT_THAT(missed(lesson_runs, "if (i < 100) atomicMax(top, in[i]);"),
              HasSubstr("With `n` = 1, the checks"));
  EXPECT_THAT(missed(lesson_runs, "atomicMax(top, i < n ? in[i] : 0);"),
              HasSubstr("With `n` = 1 and negative numbers"));
  EXPECT_THAT(missed(lesson_runs, "if (i >= n) return; __syncthreads(); atomicMax(top, in[i]);"),
              HasSubstr("must reach each barrier"));

  std::string starts_at_zero = kOldMaximum;
  replace_all(starts_at_zero, "(top, in[i])", "(top, max(0, in[i]))");
  LessonRuns narrower = lab_of_task(starts_at_zero);
  EXPECT_EQ(missed(narrower, "if (i < n) atomicMax(top, in[i]);"), "passed");
}

TEST(Task, AResultThatIsRightOnlyInOneOrderFails) {
  std::string first_wins = kOldMaximum;
  replace_all(first_wins, "if (i < n) atomicMax(top, in[i]);", "if (i == 0) *top = in[0];");
  LessonRuns lesson_runs = lab_of_task(first_wins);
  const TaskMark mark = mark_code(lesson_runs,
                                  "__global__ void best(int* top, const int* in, int n) {"
                                  "if (threadIdx.x == 0) atomicCAS(top, -1000, in[blockIdx.x]); }");
  EXPECT_THAT(missed_in(mark), HasSubstr("right only when the blocks and warps run in order"));
}

TEST(Task, VerifyingTriesWrongAnswersAndListsTheMutantsThatPass) {
  const std::string sample = read_text_file("tests/data/lessons/format2.yaml");
  EXPECT_TRUE(contains(read_text_file("docs/lessons.md"), sample));
  LessonRuns lesson_runs = lab_of_task(sample);
  const LessonReport report = verify_lesson(lesson_runs);
  EXPECT_TRUE(lesson_runs.lesson().is_puzzle() && report.errors.empty() && report.warnings.empty());
  EXPECT_EQ(report.wrong_answers, 1U);
  EXPECT_EQ(report.mutants, 3U);

  std::string weaker = sample;
  replace_all(weaker, "[{n: 1}, {n: 8}, {n: 33}]", "[]");
  LessonRuns one_size = lab_of_task(weaker);
  const LessonReport gaps = verify_lesson(one_size);
  EXPECT_THAT(gaps.survivors, testing::ElementsAre("line 3: no `if (i < n)`", "line 3: `i < n` as `i <= n`"));
  EXPECT_THAT(gaps.errors.at(0).cause, HasSubstr("should fail with `unwritten`, but it passes"));
}

TEST(Mutants, DropBarriersGuardsAndAtomicsButLeaveCommentsAndTemplates) {
  std::vector<std::string> changes;
  for (const Mutant& mutant :
       mutants_of("// if (a < b)\nif (i >= n) return;\n__syncthreads();\natomicAdd(p->q, f<int>(x) << 1);\n"))
    changes.push_back(mutant.change);
  EXPECT_THAT(changes, testing::ElementsAre("line 2: no `if (i >= n)`", "line 2: `i >= n` as `i > n`",
                                            "line 2: `i >= n` as `i + 1 >= n`", "line 3: no `__syncthreads`",
                                            "line 4: `atomicAdd` is not atomic"));
}

}  // namespace
}  // namespace warpwalk
