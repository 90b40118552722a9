// What only drawing a step can show to be wrong with it, for `lessons --verify`.
#pragma once

#include <vector>

#include "core/base/error.h"

namespace warpwalk {

struct LessonFit {
  std::vector<Diagnostic> missing_parts;  // Highlights that found nothing.
  bool text_overflows = false;
  bool code_overflows = false;  // Or a table.
};

}  // namespace warpwalk
