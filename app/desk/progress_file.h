// Keeps a learner's progress in its file, which another window may be writing too.
#pragma once

#include "core/lesson/progress.h"

namespace warpwalk {

class ProgressFile {
 public:
  // An empty name keeps nothing. A file that cannot be read is set aside, and `trouble` says so.
  explicit ProgressFile(std::string file);

  CourseProgress progress;
  std::string trouble;

  void store();  // Writes the lessons that have changed here. Throws InputError.

 private:
  CourseProgress read();

  std::string file_;
  CourseProgress stored_;
};

}  // namespace warpwalk
