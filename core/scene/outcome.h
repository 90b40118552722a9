// A scene run to its end and held against what it expects, and the report that scripts read.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/run.h"
#include "core/base/json.h"
#include "core/host/timeline.h"
#include "core/scene/prepare.h"

namespace warpwalk {

struct Verdict {
  std::string kind;  // "buffer", "findings" or "at_most"
  std::string name;  // Of the buffer or the counter.
  bool met = false;
  std::string message;
  Place place;
};

struct LaunchSummary {
  std::string kernel;
  Dim3 grid, block;
  Cycle cycles = 0;
  Counters counters;
};

struct Outcome {
  // Of a scene with steps: the shown launch, with the buffers of every launch. Its memory may be gone.
  Prepared prepared;
  Run run;              // Ended.
  DeviceMemory memory;  // Afterwards.
  std::string output;   // From printf.
  std::vector<Finding> findings, notes;
  std::vector<Verdict> verdicts;
  std::vector<LaunchSummary> launches;  // Every one, in the order of the steps.
  std::vector<HostCall> host_calls;     // Only where the scene has steps.

  [[nodiscard]] bool passed() const;  // No findings, and every expectation met.
};

// Called now and then during a long run.
using ProgressReport = std::function<void(const Run&)>;
inline constexpr std::uint64_t kInstructionsBetweenReports = 4'000'000;

// Throws InputError. A scene that expects no findings is also checked as written, whatever the options say.
Outcome run_scene(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options = {},
                  RunOptions run_options = {}, const ProgressReport& progress = {});

// The scene's expected buffers and ceilings, against a run that has ended. Ceilings hold for all launches
// together.
std::vector<Verdict> judge(const Scene& scene, const Outcome& outcome, const Limits& limits = {});

// Off by no more than `tolerance`, times the wanted size where that is above 1.
bool is_near(double got, double wanted, double tolerance);

// For whatever runs one launch after another.
LaunchSummary summary_of(const Run& run);
double share_of_gpu(const Plan& plan);
// Adds findings to a list, in which a repeat only raises the count of the first.
void fold_findings(std::vector<Finding>& into, std::vector<Finding> more);

std::string_view mode_key(Mode mode);
std::string_view build_key(Build build);
Json occupancy_json(const Occupancy& occupancy);
Json report_json(const Outcome& outcome);

}  // namespace warpwalk
