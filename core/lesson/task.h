// Marks an answer to a lesson's task against its solution, on sizes, inputs and schedules that it has not
// seen.
#pragma once

#include "core/lesson/task_data.h"
#include "core/moment/moment.h"

namespace warpwalk {

struct TaskVerdict {
  bool met = false;
  std::string message;
  // Unless it is met: a finding's kind, or `refused`, `signature`, `unwritten`, `wrong_value`, `spoilt` or
  // `limit`.
  std::string mistake;
};

// The smallest case on which an attempt fails.
struct TaskFailure {
  TaskData data;
  Setup setup;  // Of the attempt on that case.
  ResultFault fault;
  std::optional<TaskThread> thread;  // The one that went wrong.
  bool has_finding = false;
};

struct TaskFigure {
  std::string label;
  double attempt = 0, solution = 0;
  std::optional<double> limit;
};

struct TaskMark {
  std::vector<TaskVerdict> verdicts;  // The results, the findings, then each limit.
  std::optional<TaskFailure> failure;
  std::vector<TaskFigure>
      figures;       // Once the results are right: those that have limits, then the usual ones.
  double score = 0;  // Half for the cases, and half for the limits once every case is right.
  [[nodiscard]] bool passed() const;
};

// Whatever is wrong with an attempt is in its mark. These throw InputError only where the lesson is at fault.
class TaskChecker {
 public:
  TaskChecker(LessonRuns& lesson_runs, std::uint32_t fresh_seed)
      : lesson_runs_(lesson_runs), fresh_seed_(fresh_seed), cases_(task_cases(lesson_runs, fresh_seed)) {}

  [[nodiscard]] const std::vector<TaskCase>& cases() const { return cases_; }
  TaskMark mark(Variant attempt);
  // Quicker, since it stops at the first mistake and explains none. Empty for an attempt that passes.
  std::string first_mistake(Variant attempt);

 private:
  struct Tried;
  [[nodiscard]] Variant solution() const;
  std::optional<TaskVerdict> fit(Variant& attempt) const;
  [[nodiscard]] Tried try_case(const TaskCase& checked, const Variant& attempt) const;
  [[nodiscard]] TaskFailure explain(const Tried& tried, const Variant& attempt) const;
  void add_limits(const Variant& attempt, TaskMark& mark);
  void add_usual_figures(const Variant& attempt, TaskMark& mark);

  LessonRuns& lesson_runs_;
  std::uint32_t fresh_seed_;
  std::vector<TaskCase> cases_;
};

TaskMark mark_task(LessonRuns& lesson_runs, Variant attempt, std::uint32_t fresh_seed);

// The attempt's own run, at its first finding or else at the start of the thread that went wrong.
Moment moment_of(const TaskFailure& failure);

}  // namespace warpwalk
