// Shows how a long run is getting on: a line that changes on a terminal, and elsewhere one now and then.
#pragma once

#include <chrono>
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
  void clear() { replace(""); }

 private:
  void replace(const std::string& text);

  std::size_t shown_ = 0;
  std::chrono::steady_clock::time_point logged_ = std::chrono::steady_clock::now();
};

}  // namespace warpwalk::cli
