#include "app/state/progress_file.h"

#include <fmt/core.h>

#include <utility>

#include "app/state/damaged_file.h"
#include "app/state/error_text.h"
#include "core/base/os.h"
#include "core/base/os_lock.h"
#include "core/base/text_file.h"

namespace warpwalk {

namespace {

// Changes `theirs` as `mine` has changed since `before`.
void merge_entries(const KnobSettings& before, const KnobSettings& mine, KnobSettings& theirs) {
  for (const auto& [key, value] : before)
    if (!mine.contains(key)) theirs.erase(key);
  for (const auto& [key, value] : mine)
    if (!before.contains(key) || before.at(key) != value) theirs[key] = value;
}

void merge_lesson(const LessonProgress& before, const LessonProgress& mine, LessonProgress& theirs) {
  if (mine.step != before.step) theirs.step = mine.step;
  theirs.steps_seen = std::max(theirs.steps_seen, mine.steps_seen);
  theirs.passed |= mine.passed;
  merge_entries(before.answers, mine.answers, theirs.answers);
  merge_entries(before.task_settings, mine.task_settings, theirs.task_settings);
  if (mine.code != before.code) theirs.code = mine.code;
}

}  // namespace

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

// Two versions of a learner's code cannot be merged, so the one that gives way gets a file of its own.
std::string ProgressFile::set_code_aside(const std::string& key, const std::string& code) {
  std::filesystem::path aside;
  std::error_code ignored;
  for (int copy = 1; copy == 1 || std::filesystem::exists(aside, ignored); ++copy)
    aside = std::filesystem::path(file_).replace_filename(
        fmt::format("code-of-{}-{}.txt", file_name_of(key), copy));
  os::write_atomically(aside, code);
  return aside;
}

void ProgressFile::take_in(const CourseProgress& other) {
  for (const auto& [key, theirs] : other.lessons) {
    LessonProgress& mine = progress.lessons[key];
    if (mine.code && theirs.code && mine.code != theirs.code && !file_.empty())
      trouble = fmt::format("Your own code for `{}` differed, and is kept as `{}`.", key,
                            set_code_aside(key, *mine.code));
    merge_lesson({}, theirs, mine);
  }
  if (!other.last.empty()) progress.last = other.last;
}

void ProgressFile::catch_up() {
  store();
  if (!file_.empty() && progress == stored_) stored_ = progress = read();
}

void ProgressFile::store() {
  if (file_.empty() || progress == stored_) return;
  const os::FileLock turn = os::wait_for_turn_at(file_);
  CourseProgress merged = read();
  if (file_.empty()) return;
  merged.last = progress.last;
  try {
    for (const auto& [key, mine] : progress.lessons) {
      const LessonProgress before = stored_.lessons.contains(key) ? stored_.lessons[key] : LessonProgress{};
      LessonProgress& theirs = merged.lessons.try_emplace(key, mine).first->second;
      if (theirs.code && mine.code != before.code && theirs.code != before.code && theirs.code != mine.code)
        trouble =
            fmt::format("Another window has changed this lesson's code too. Its version is kept as `{}`.",
                        set_code_aside(key, *theirs.code));
      merge_lesson(before, mine, theirs);
    }
    os::write_atomically(file_, to_yaml(merged));
    stored_ = progress;
    last_store_failed_ = false;
  } catch (const InputError& error) {
    if (!std::exchange(last_store_failed_, true))
      trouble = "Your progress is not being saved. " + error_text(error.diagnostics().front());
  }
}

}  // namespace warpwalk
