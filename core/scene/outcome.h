// A scene run to its end and held against what it expects, and the report that scripts read.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/run.h"
#include "core/base/json.h"
#include "core/scene/prepare.h"

namespace warpwalk {

struct Verdict {
  std::string kind;  // "buffer", "findings" or "at_most"
  std::string name;  // Of the buffer or the counter.
  bool met = false;
  std::string message;
  Place place;
};

struct Outcome {
  Prepared prepared;
  Run run;              // Ended.
  DeviceMemory memory;  // Afterwards.
  std::string output;   // From printf.
  std::vector<Finding> findings, notes;
  std::vector<Verdict> verdicts;

  [[nodiscard]] bool passed() const;  // No findings, and every expectation met.
};

// Called now and then during a long run.
using Progress = std::function<void(const Run&)>;

// Throws InputError. A scene that expects no findings is also checked as written, whatever the options say.
Outcome run_scene(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options = {},
                  RunOptions run_options = {}, const Progress& progress = {});

// The expected buffers and ceilings of `scene`, against a run that has ended.
std::vector<Verdict> judge(const Scene& scene, const std::vector<Buffer>& buffers, const DeviceMemory& memory,
                           const Run& run);

std::string_view mode_key(Mode mode);
std::string_view build_key(Build build);
Json occupancy_json(const Occupancy& occupancy);
Json report_json(const Outcome& outcome);

}  // namespace warpwalk
