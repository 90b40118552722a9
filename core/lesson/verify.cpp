#include "core/lesson/verify.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/lesson/page.h"

namespace warpwalk {
namespace {

// Runs `action`, and returns whether it went well.
bool note_errors(LessonReport& report, const Place& place, const std::string& context,
                 const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    for (const Diagnostic& each : error.diagnostics())
      report.errors.push_back({each.place.file.empty() ? place : each.place, context + each.cause});
    return false;
  }
}

void verify_step(LessonRuns& lesson_runs, std::size_t index, const std::string& preset,
                 LessonReport& report) {
  const LessonStep& step = lesson_runs.lesson().steps[index];
  const Variant variant = variant_for(lesson_runs.lesson(), index, preset);
  const bool plays = note_errors(report, step.place, fmt::format("step {}: ", index + 1), [&] {
    const Page page = compose_page(lesson_runs, index, variant);
    ++report.pages;
    report.errors.insert(report.errors.end(), page.false_claims.begin(), page.false_claims.end());
    if (page.plays_from && *page.plays_from >= page.moment->cycle)
      throw InputError(step.from->place, "`from` must come before `at`");
    if (!page.question) return;
    if (page.question->choices.size() < 2)
      throw InputError(step.question->prompt.place, "every choice comes to the same value");
    for (const PageQuestion::Choice& choice : page.question->choices)
      if (!choice.right && choice.why.empty())
        report.warnings.push_back(
            {step.question->prompt.place,
             fmt::format("the wrong answer `{}` has no `why`", plain_text(choice.label))});
  });
  if (!plays) return;
  for (const std::string& knob : step.knobs)
    for (const LessonKnob::Stop& stop : lesson_runs.lesson().knob(knob)->stops)
      if (stop.value != variant.settings.at(knob))
        report.pages += note_errors(
            report, step.place, fmt::format("step {} with `{}` at {}: ", index + 1, knob, stop.value),
            [&] { compose_page(lesson_runs, index, variant.with({{knob, stop.value}})); });
}

void add_task_report(LessonRuns& lesson_runs, LessonReport& report) {
  if (lesson_runs.lesson().task)
    note_errors(report, lesson_runs.lesson().steps.back().place,
                "the task: ", [&] { verify_task(lesson_runs, report); });
}

}  // namespace

LessonReport verify_lesson(LessonRuns& lesson_runs, const std::string& preset) {
  LessonReport report;
  for (std::size_t step = 0; step < lesson_runs.lesson().steps.size(); ++step)
    verify_step(lesson_runs, step, preset, report);
  add_task_report(lesson_runs, report);
  return report;
}

LessonReport verify_task_alone(LessonRuns& lesson_runs) {
  LessonReport report;
  add_task_report(lesson_runs, report);
  return report;
}

}  // namespace warpwalk
