// What is being compared with the open run, and how that is shown.
#pragma once

#include <array>

#include "core/base/yaml.h"
#include "core/base/yaml_writer.h"
#include "core/session/setup.h"
#include "core/session/view.h"

namespace warpwalk {

enum class CompareTab : std::uint8_t { Table, SideBySide, WhatIf, Sweep, Anatomy };

// Another kernel of the open source, or else another scene.
struct ComparedKernel {
  std::string name;  // Of the kernel, or of the scene's file.
  std::shared_ptr<const Scene> scene;
  std::string packed;  // The scene with its files, as the text of a moment, once it has been stored.
};

struct SideBySide {
  std::array<std::string, 2> labels;  // Of the two runs; empty for the first two.
  View view = View::Chip;
  bool by_line = false;  // In step by line, or else by time.
  std::array<Cycle, 2> cycles{};
  bool operator==(const SideBySide&) const = default;
};

// Each is as on the command line, and empty for the usual one.
struct SweepChoice {
  std::string knob, values, metric;
  bool operator==(const SweepChoice&) const = default;
};

struct Comparison {
  CompareTab tab = CompareTab::Table;
  Build build = Build::Optimised;
  std::vector<std::shared_ptr<const Preset>> gpus;  // Beside the open run's own.
  std::vector<ComparedKernel> kernels;
  SideBySide side_by_side;
  SweepChoice sweep;
  std::string unchanged_gpu;  // The name of the preset that What if started from.
};

// These throw InputError.
void pack_scenes(Comparison& comparison, const Limits& limits);  // Before it is written.
yaml::Value yaml_of(const Comparison& comparison);
Comparison read_comparison(const yaml::Node& node, const Limits& limits);

}  // namespace warpwalk
