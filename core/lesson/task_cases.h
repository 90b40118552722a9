// The sizes, inputs and schedules on which a task is checked, each with what the solution makes of it.
#pragma once

#include "core/lesson/lesson_runs.h"
#include "core/scene/outcome.h"

namespace warpwalk {

// The numbers that a buffer's element holds count one each.
using BufferNumbers = std::vector<double>;

struct TaskCase {
  KnobSettings settings;     // Where they differ from the task's.
  std::uint64_t length = 0;  // If not 0, the scene's arrays are cut to this.
  TaskInput input = TaskInput::Random;
  std::uint64_t schedule = 0;
  std::map<std::string, Fill> fills;  // In place of the scene's, by buffer.
  std::string circumstances;  // "with `n` = 1 and only negative numbers"; empty for the task's own scene.

  std::shared_ptr<const Preset> preset;
  std::vector<Buffer> buffers;
  std::vector<BufferNumbers> wanted;  // For each of the task's results.
  std::uint64_t instructions = 0;

  [[nodiscard]] Setup setup_for(const LessonRuns& lesson_runs, const Variant& variant) const;
};

Variant solution_of(const Lesson& lesson);
// These throw InputError where the lesson is at fault.
// The smallest come first.
std::vector<TaskCase> task_cases(const LessonRuns& lesson_runs, std::uint32_t fresh_seed);
TaskCase solved_case(const LessonRuns& lesson_runs, const Variant& solution, KnobSettings settings);
// With the checks on, and with the clock, so that a session replays the very same run.
Outcome checked_run(const Setup& setup, const Preset& preset);
// The findings, and the notes that a task does not let pass either.
std::vector<Finding> objections_to(const Outcome& outcome);
// The task's own, or else none for whole numbers, and enough for another order of rounding for others.
double tolerance_for(const LessonTask& task, const BufferNumbers& wanted);
bool all_near(const BufferNumbers& got, const BufferNumbers& wanted, double tolerance);

}  // namespace warpwalk
