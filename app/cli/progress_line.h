// Shows how a long run is getting on: a line that changes on a terminal, and elsewhere one now and then.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/analysis/run.h"

namespace warpwalk::cli {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void show(const Run& run);
  void show(const std::string& text);
  void count_launches(const Run& latest, std::uint64_t launches);  // Of a program, once each has ended.
  void clear() { replace(""); }

 private:
  using Clock = std::chrono::steady_clock;

  void replace(const std::string& text);
  void report(const std::string& text, bool has_terminal);

  std::size_t shown_ = 0;
  std::optional<Clock::time_point> logged_;  // At first, when the work began.
  Clock::time_point first_seen_;             // Of the launch that is running, with its blocks done by then.
  std::uint64_t first_blocks_ = 0;
  std::uint64_t instructions_ = ~0ULL;  // Of that launch, when it was last seen.
  std::string advice_;                  // On what would be faster. It is given once.
  bool has_advised_ = false;
};

}  // namespace warpwalk::cli
