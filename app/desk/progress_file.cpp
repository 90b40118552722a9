#include "app/desk/progress_file.h"

#include <utility>

#include "app/desk/damaged_file.h"
#include "app/desk/error_text.h"
#include "core/base/os.h"

namespace warpwalk {

ProgressFile::ProgressFile(std::string file) : file_(std::move(file)) {
  if (!file_.empty()) stored_ = progress = read();
}

CourseProgress ProgressFile::read() {
  try {
    return load_progress(file_);
  } catch (const InputError& error) {
    trouble = set_aside(file_, "progress", error);
    // It holds the learner's code, so it must not be written over.
    if (std::error_code ignored; std::filesystem::exists(file_, ignored)) file_.clear();
    return stored_;
  }
}

void ProgressFile::store() {
  if (file_.empty() || progress == stored_) return;
  CourseProgress merged = read();
  merged.last = progress.last;
  for (const auto& [key, lesson] : progress.lessons)
    if (!stored_.lessons.contains(key) || stored_.lessons[key] != lesson) merged.lessons[key] = lesson;
  try {
    if (!file_.empty()) os::write_atomically(file_, to_yaml(merged));
    stored_ = progress;
    last_store_failed_ = false;
  } catch (const InputError& error) {
    if (!std::exchange(last_store_failed_, true))
      trouble = "Your progress is not being saved. " + error_text(error.diagnostics().front());
  }
}

}  // namespace warpwalk
