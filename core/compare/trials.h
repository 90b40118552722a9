// Many runs at once, each of one scene on one preset, kept as just their figures.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/counters.h"
#include "core/analysis/run.h"
#include "core/base/json.h"
#include "core/base/types.h"
#include "core/scene/prepare.h"

namespace warpwalk {

struct Trial {
  std::string label;  // Tells it from the others: a preset's name, or a `kernel`'s.
  Scene scene;
  std::shared_ptr<const Preset> preset;
  std::string refusal;  // Where it is known beforehand that it cannot run.
};

struct TrialResult {
  std::string label;
  std::shared_ptr<const Preset> preset;
  std::string refusal;  // Why it could not run. If there is one, nothing below means anything.
  Mode mode = Mode::Cycles;
  Cycle cycles = 0;  // These and the counters are totals, where the scene has several launches.
  std::uint64_t blocks = 0;
  Occupancy occupancy;
  bool registers_estimated = true;
  Counters counters;
  std::vector<LineCounters> lines;
  std::vector<Ratio> ratios;
  std::vector<std::string> failures;  // Findings and missed expectations.
  bool has_figures = false;           // Worth plotting: nothing failed, or only the check beside.
  std::string check_shortfall;        // How far the check got, if it met a limit.
  std::string bottleneck;
  Json report;  // As `run --json` prints it, or the preset and an "error".

  [[nodiscard]] bool ran() const { return refusal.empty(); }
  [[nodiscard]] double seconds() const { return static_cast<double>(cycles) / (preset->clock_mhz * 1e6); }
};

struct TrialOptions {
  PrepareOptions prepare;
  RunOptions run;
  unsigned threads = 0;                     // 0 for every core; 1 starts no thread.
  const std::atomic<bool>* stop = nullptr;  // Once it is set, what has not finished is refused.
  // Called as each ends, from any thread but never from two at once.
  std::function<void(std::size_t index, const TrialResult&)> on_result;
};

// Each scene on each preset, labelled by whatever differs.
// `names` stand for the scenes' files, which those inside a moment lack.
std::vector<Trial> cross_trials(std::span<const Scene> scenes, std::span<const Preset> presets,
                                std::span<const std::string> names = {});

// One that cannot run says why, and the rest go on. Results are in the trials' order.
std::vector<TrialResult> run_trials(std::span<const Trial> trials, const TrialOptions& options = {});

}  // namespace warpwalk
