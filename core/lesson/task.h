// Marks a learner's answer to a lesson's task against its solution, on inputs that they have not seen.
#pragma once

#include "core/lesson/lab.h"

namespace warpwalk {

struct TaskVerdict {
  bool met = false;
  std::string message;
};

struct TaskMark {
  std::vector<TaskVerdict> verdicts;  // The results, the findings, then each limit.
  [[nodiscard]] bool passed() const;
};

Variant solution_of(const Lesson& lesson);
// Whether other inputs change the solution's results, so that an answer cannot be learnt by heart.
bool depends_on_inputs(Lab& lab);
// Whatever is wrong with the attempt is in the mark. Throws InputError only where the lesson is at fault.
TaskMark mark_task(Lab& lab, Variant attempt, std::uint32_t fresh_seed);

}  // namespace warpwalk
