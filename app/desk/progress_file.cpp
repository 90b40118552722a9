#include "app/desk/progress_file.h"

#include <fmt/core.h>

#include <utility>

#include "core/base/os.h"

namespace warpwalk {

ProgressFile::ProgressFile(std::string file) : file_(std::move(file)) {
  if (!file_.empty()) stored_ = progress = read();
}

CourseProgress ProgressFile::read() {
  try {
    return load_progress(file_);
  } catch (const InputError& error) {
    // It holds the learner's code, so no copy ever replaces an earlier one.
    std::error_code failed;
    std::string aside = file_ + ".damaged";
    for (int copy = 2; std::filesystem::exists(aside, failed); ++copy)
      aside = fmt::format("{}.damaged{}", file_, copy);
    std::filesystem::rename(file_, aside, failed);
    const Diagnostic& first = error.diagnostics().front();
    trouble = fmt::format("Your progress could not be read (line {}: {}). It is kept as `{}`.",
                          first.place.line, first.cause, failed ? file_ : aside);
    if (failed) file_.clear();
    return stored_;
  }
}

void ProgressFile::store() {
  if (file_.empty() || progress == stored_) return;
  CourseProgress merged = read();
  merged.last = progress.last;
  for (const auto& [key, lesson] : progress.lessons)
    if (!stored_.lessons.contains(key) || stored_.lessons[key] != lesson) merged.lessons[key] = lesson;
  if (!file_.empty()) os::write_atomically(file_, to_yaml(merged));
  stored_ = progress;
}

}  // namespace warpwalk
