// Keeps a learner's progress in its file, which another window may be writing too.
#pragma once

#include "core/lesson/progress.h"

namespace warpwalk {

class ProgressFile {
 public:
  // An empty name keeps nothing. A file that cannot be read is set aside.
  explicit ProgressFile(std::string file);

  CourseProgress progress;
  std::string trouble;  // With reading or writing, for the owner to tell and clear.

  // Writes what has changed here, and keeps what another window has. After a failure it goes on trying,
  // without more `trouble`.
  void store();
  void catch_up();                            // Stores, and then takes on what other windows have written.
  void take_in(const CourseProgress& other);  // From another computer. Nothing of either is lost.

 private:
  CourseProgress read();
  std::string set_code_aside(const std::string& key, const std::string& code);  // Returns the file.

  std::string file_;
  CourseProgress stored_;
  bool last_store_failed_ = false;
};

}  // namespace warpwalk
