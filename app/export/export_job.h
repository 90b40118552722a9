// A film, a transcript or a PDF being made beside the window. It needs a window of its own, so `warpwalk
// render` makes it from a saved moment or talk.
#pragma once

#include <atomic>
#include <future>

#include "app/export/scratch_path.h"
#include "app/state/app_state.h"

namespace warpwalk {

class ExportJob {
 public:
  // Of the stretch that the timeline shows, or of every step of the lesson or the talk.
  enum class Subject : std::uint8_t { Stretch, Lesson, Talk };
  ExportJob(const AppState& state, Subject subject, std::string file);  // Throws InputError.

  // Keeps AppState::exporting up to date and heeds its Cancel. Once it has told the outcome, it returns
  // false.
  bool report_to(AppState& state);

 private:
  [[nodiscard]] std::vector<std::string> stretch_arguments(const AppState& state) const;

  std::string file_;
  ScratchPath saved_;
  std::atomic<int> percent_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<void> done_;  // Last, so that it is awaited before the rest goes.
};

}  // namespace warpwalk
