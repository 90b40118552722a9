#include "app/cli/progress_line.h"

#include <fmt/core.h>

#include "app/cli/terminal.h"
#include "core/base/os.h"
#include "core/base/phrases.h"

namespace warpwalk::cli {

void ProgressLine::show(const Run& run) {
  show(fmt::format("{} of {} blocks done, {} warp instructions", with_commas(run.device().blocks_finished),
                   with_commas(run.plan().launch.grid.volume()), with_commas(run.device().instructions)));
}

void ProgressLine::show(const std::string& text) {
  constexpr std::chrono::seconds kBetweenLogLines{10};
  if (os::terminal_columns(stderr) > 0) return replace(text);
  if (std::chrono::steady_clock::now() - logged_ < kBetweenLogLines) return;
  logged_ = std::chrono::steady_clock::now();
  tell("warpwalk: still running: " + text + "\n");
}

void ProgressLine::replace(const std::string& text) {
  if (shown_ > 0 || !text.empty()) tell("\r" + std::string(shown_, ' ') + "\r" + text);
  shown_ = width_of(text);
}

}  // namespace warpwalk::cli
