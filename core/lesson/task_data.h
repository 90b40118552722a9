// One case of a task as plain data: what goes in, what is wanted, and what an attempt made of it.
#pragma once

#include <optional>

#include "core/lesson/task_cases.h"

namespace warpwalk {

struct TaskArray {
  std::string name;
  std::uint32_t columns = 0;  // In elements; 0 for one dimension.
  std::uint32_t members = 1;  // The numbers in each element.
  BufferNumbers numbers;
};

enum class Fate : std::uint8_t {
  Right,
  Wrong,
  Unwritten,
  Spoilt,  // The solution leaves it alone.
};

struct TaskResult {
  TaskArray wanted;
  BufferNumbers got;        // Empty where there is no attempt.
  std::vector<Fate> fates;  // Likewise.
};

struct TaskThread {
  std::uint64_t block = 0;
  std::uint32_t thread = 0;
};

struct TaskData {
  std::string circumstances, launch;
  std::vector<TaskArray> inputs;
  std::vector<TaskResult> results;
};

// What is wrong with the results, if anything is.
struct ResultFault {
  Fate fate = Fate::Right;
  std::string words;    // "the last 8 elements of `out` were never written."
  std::string element;  // The first of them, as "out[7]".
  std::optional<TaskThread>
      thread;  // Its writer; or, if it has none, the thread that writes it in the solution.
};

// All throw InputError.
TaskData example_of(const LessonRuns& lesson_runs);
TaskData data_of(const LessonRuns& lesson_runs, const TaskCase& checked, const Setup& solution);
// Sets `got` and `fates`, given the numbers of an attempt that has run to its end.
ResultFault judge_results(TaskData& data, const LessonTask& task, const TaskCase& checked,
                          const Setup& solution, const Setup& attempt, const Fitting& fitting,
                          std::vector<BufferNumbers> got);

}  // namespace warpwalk
