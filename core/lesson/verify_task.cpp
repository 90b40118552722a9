// Shows that a task can be passed, and cannot be passed wrongly.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/compile/compiler_process.h"
#include "core/lesson/mutants.h"
#include "core/lesson/task.h"
#include "core/lesson/verify.h"

namespace warpwalk {
namespace {

Variant solution_with(const Lesson& lesson, std::string code) {
  Variant variant = solution_of(lesson);
  variant.code = std::move(code);
  return variant;
}

void verify_wrong_answers(const Lesson& lesson, TaskChecker& checker, LessonReport& report) {
  for (const LessonTask::Wrong& wrong : lesson.task->wrong) {
    ++report.wrong_answers;
    const TaskMark mark = checker.mark(solution_with(lesson, wrong.code));
    if (std::ranges::count(mark.verdicts, wrong.mistake, &TaskVerdict::mistake) > 0) continue;
    std::string instead = mark.passed() ? "it passes" : "it fails otherwise.";
    for (const TaskVerdict& verdict : mark.verdicts)
      if (!verdict.met) instead += fmt::format(" `{}`: {}", verdict.mistake, verdict.message);
    report.errors.push_back({wrong.place, fmt::format("this wrong answer should fail with {}, but {}",
                                                      ticked(wrong.mistake), instead)});
  }
}

void verify_mutants(LessonRuns& lesson_runs, TaskChecker& checker, LessonReport& report) {
  const Lesson& lesson = lesson_runs.lesson();
  const std::vector<Written>& harmless = lesson.task->harmless;
  for (const Mutant& mutant : mutants_of(source_of(lesson_runs.setup_for(solution_of(lesson)).scene).text)) {
    const std::string mistake = checker.first_mistake(solution_with(lesson, mutant.code));
    report.mutants += mistake != "refused";
    if (!mistake.empty()) continue;
    report.survivors.push_back(mutant.change);
    if (std::ranges::none_of(harmless,
                             [&](const Written& words) { return contains(mutant.change, words.text); }))
      report.warnings.push_back(
          {lesson.steps.back().place, fmt::format("a mutant of the solution passes ({}); add to `cases`, or "
                                                  "list it as `harmless` if it is right",
                                                  mutant.change)});
  }
  for (const Written& words : harmless)
    if (std::ranges::none_of(report.survivors,
                             [&](const std::string& change) { return contains(change, words.text); }))
      report.warnings.push_back({words.place, "no mutant that passes has these words"});
}

}  // namespace

void verify_task(LessonRuns& lesson_runs, LessonReport& report) {
  const Lesson& lesson = lesson_runs.lesson();
  for (const auto& [knob, value] : lesson.task->solution_settings)
    if (const LessonKnob* offered = lesson.knob(knob);
        std::ranges::count(lesson.steps.back().knobs, knob) == 0 ||
        std::ranges::count(offered->stops, value, &LessonKnob::Stop::value) == 0)
      throw InputError({}, fmt::format("the solution sets `{}` as the learner cannot", knob));
  TaskChecker checker(lesson_runs, 1);
  report.cases = checker.cases().size();
  for (const TaskVerdict& verdict : checker.mark(solution_of(lesson)).verdicts)
    if (!verdict.met) throw InputError({}, "the solution does not pass. " + verdict.message);
  if (checker.first_mistake({lesson.steps.back().settings}).empty())
    throw InputError({}, "the starting code already passes");
  const auto wanted_with = [&](std::uint32_t seed) {
    Variant solution = solution_of(lesson);
    solution.fresh_seed = seed;
    return solved_case(lesson_runs, solution, {}).wanted;
  };
  if (wanted_with(1) == wanted_with(2) && wanted_with(1) == wanted_with(3))
    throw InputError({}, "the results are the same on fresh inputs; give an input a `random` fill");
  if (!std::filesystem::exists(compiler_program())) return;
  verify_wrong_answers(lesson, checker, report);
  verify_mutants(lesson_runs, checker, report);
}

}  // namespace warpwalk
