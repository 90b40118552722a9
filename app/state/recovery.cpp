#include "app/state/recovery.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "core/base/os.h"
#include "core/base/text_file.h"
#include "core/moment/unpacked_folders.h"
#include "core/talk/talk_file.h"

namespace warpwalk {
namespace {

std::string source_beside(const std::string& moment_file) { return moment_file + ".source"; }

std::string lock_beside(const std::string& moment_file) { return moment_file + ".lock"; }

void remove_with_companions(const std::string& moment_file) {
  std::error_code ignored;
  for (const std::string& file : {moment_file, source_beside(moment_file), lock_beside(moment_file)})
    std::filesystem::remove(file, ignored);
}

}  // namespace

// Files are named by the time, so that the latest sorts last.
Recovery::Recovery(const std::string& folder, std::string_view ending) {
  if (folder.empty()) return;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() != ending || entry.path().string() < leftover_file_) continue;
    if (os::FileLock lock = os::try_lock(lock_beside(entry.path()))) {
      leftover_file_ = entry.path();
      leftover_lock_ = std::move(lock);
    }
  }
  own_file_ =
      fmt::format("{}/{}{}", folder, std::chrono::system_clock::now().time_since_epoch().count(), ending);
}

bool Recovery::needs_copy(std::uint64_t edit_count) const {
  return !own_file_.empty() && copied_count_ != edit_count;
}

void Recovery::keep_copy(const UnsavedEdits& edits, std::uint64_t edit_count) {
  const auto text = [&] {
    std::error_code ignored;
    if (edits.source)
      os::write_atomically(source_beside(own_file_), *edits.source);
    else
      std::filesystem::remove(source_beside(own_file_), ignored);
    return to_yaml(edits.moment, own_file_);
  };
  keep_text(text, edit_count);
}

void Recovery::keep_text(const std::function<std::string()>& text, std::uint64_t edit_count) {
  copied_count_ = edit_count;  // First, so that a failure is not told again before the next edit.
  const std::string made = text();
  keep_unpacked_folders(made);
  os::write_atomically(own_file_, made);
  if (!own_lock_) own_lock_ = os::try_lock(lock_beside(own_file_));
}

void Recovery::remove_copy() {
  if (std::exchange(copied_count_, {})) remove_with_companions(own_file_);
  own_lock_.reset();
}

void Recovery::discard_leftover() {
  remove_with_companions(std::exchange(leftover_file_, {}));
  leftover_lock_.reset();
}

UnsavedEdits Recovery::adopt_leftover(const Limits& limits) {
  const std::string file = std::exchange(leftover_file_, {});
  UnsavedEdits edits{load_moment(file, limits)};
  if (std::error_code ignored; std::filesystem::exists(source_beside(file), ignored))
    edits.source = read_text_file(source_beside(file), limits);
  take_over(file);
  return edits;
}

Talk Recovery::adopt_talk(const Limits& limits) {
  const std::string file = std::exchange(leftover_file_, {});
  Talk talk = load_talk(file, limits);
  take_over(file);
  return talk;
}

void Recovery::take_over(const std::string& file) {
  remove_copy();
  own_file_ = file;
  own_lock_ = std::move(leftover_lock_);
  copied_count_ = 0;
}

}  // namespace warpwalk
