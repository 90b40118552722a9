// Tries everything in a lesson that a learner could reach.
#pragma once

#include "core/base/error.h"
#include "core/lesson/lab.h"

namespace warpwalk {

struct LessonReport {
  std::vector<Diagnostic> errors, warnings;
  std::size_t pages = 0;  // Each step, with each knob at each of its values.
};

LessonReport verify_lesson(Lab& lab, const std::string& preset = "");

}  // namespace warpwalk
