#include "app/cli/progress_line.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "app/cli/terminal.h"
#include "core/base/os.h"
#include "core/base/phrases.h"

namespace warpwalk::cli {

namespace {

constexpr std::chrono::seconds kLongWait{10};

std::string roughly(double seconds) {
  if (seconds < 90) return counted(static_cast<std::uint64_t>(seconds) + 1, "second");
  return seconds < 5400 ? counted(std::llround(seconds / 60), "minute")
                        : counted(std::llround(seconds / 3600), "hour");
}

std::string what_is_faster(RunOptions options) {
  const std::string smaller = "a smaller problem is faster";
  if (options.mode == Mode::Cycles)
    return smaller + ", and so is `--mode counts`, which has no clock; `--mode values` is fastest";
  if (options.check) return smaller + ", and so is a run without `--check`";
  return options.mode == Mode::Counts ? smaller + ", and so is `--mode values`, which only computes"
                                      : smaller;
}

}  // namespace

void ProgressLine::show(const Run& run) {
  const std::uint64_t done = run.device().blocks_finished, blocks = run.plan().launch.grid.volume();
  if (run.device().instructions <= std::exchange(instructions_, run.device().instructions)) {
    first_seen_ = Clock::now();
    first_blocks_ = done;
  }
  std::string text = fmt::format("{} of {} blocks done, {} warp instructions", with_commas(done),
                                 with_commas(blocks), with_commas(instructions_));
  if (done > first_blocks_)
    text += ", about " +
            roughly(std::chrono::duration<double>(Clock::now() - first_seen_).count() *
                    static_cast<double>(blocks - done) / static_cast<double>(done - first_blocks_)) +
            " left";
  advice_ = what_is_faster(run.options());
  show(text);
}

void ProgressLine::show(const std::string& text) { report(text, os::terminal_columns(stderr) > 0); }

// The program's own output would break a line that changes.
void ProgressLine::count_launches(const Run& latest, std::uint64_t launches) {
  instructions_ = ~0ULL;
  advice_ = what_is_faster(latest.options());
  report("launch " + with_commas(launches) + " is done", /*has_terminal=*/false);
}

void ProgressLine::report(const std::string& text, bool has_terminal) {
  if (!logged_) logged_ = Clock::now();
  if (Clock::now() - *logged_ >= kLongWait) {
    logged_ = Clock::now();
    clear();
    if (!has_terminal) tell("warpwalk: still running: " + text + "\n");
    if (!advice_.empty() && !std::exchange(has_advised_, true)) tell("warpwalk: " + advice_ + "\n");
  }
  if (has_terminal) replace(text);
}

void ProgressLine::replace(const std::string& text) {
  if (shown_ > 0 || !text.empty()) tell("\r" + std::string(shown_, ' ') + "\r" + text);
  shown_ = width_of(text);
}

}  // namespace warpwalk::cli
