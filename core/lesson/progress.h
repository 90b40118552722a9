// How far a learner has come in each lesson, with their answers and their code.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/lesson/formula.h"

namespace warpwalk {

struct LessonProgress {
  std::size_t step = 0, steps_seen = 0;
  // The words of each choice made, by the step's title, so that they outlast a lesson's gaining a step.
  std::map<std::string, std::string> answers;
  std::optional<std::string> code;
  KnobSettings task_settings;
  bool passed = false;
  bool operator==(const LessonProgress&) const = default;
};

struct CourseProgress {
  std::string last;                               // The key of the lesson to continue.
  std::map<std::string, LessonProgress> lessons;  // By id; a lecturer's own by the file's full path.
  bool operator==(const CourseProgress&) const = default;
};

CourseProgress load_progress(const std::string& file);  // A missing file gives none. Throws InputError.
std::string to_yaml(const CourseProgress& progress);

}  // namespace warpwalk
