// Tries everything in a lesson that a learner could reach.
#pragma once

#include "core/base/error.h"
#include "core/lesson/lesson_runs.h"

namespace warpwalk {

struct LessonReport {
  std::vector<Diagnostic> errors, warnings;
  std::size_t pages = 0;                                  // Each step, with each knob at each of its values.
  std::size_t cases = 0, wrong_answers = 0, mutants = 0;  // Of the task. The last two need the compiler.
  std::vector<std::string> survivors;                     // The mutants that pass.
};

LessonReport verify_lesson(LessonRuns& lesson_runs, const std::string& preset = "");
LessonReport verify_task_alone(LessonRuns& lesson_runs);
// The solution must pass, and the starting code, each wrong answer and each mutant must not. Throws
// InputError.
void verify_task(LessonRuns& lesson_runs, LessonReport& report);

}  // namespace warpwalk
