// What `compare` and `sweep` share: their options, running with progress, and writing a chart.
#pragma once

#include <span>
#include <vector>

#include "app/cli/subcommand.h"
#include "core/compare/metrics.h"
#include "core/glossary/terms.h"

namespace warpwalk::cli {

// `own` comes first in the help.
Options with_trial_options(const Options& own);

struct TrialInputs {
  std::vector<Scene> scenes;
  std::vector<Preset> presets;
  std::vector<Metric> plotted;  // As asked for; may be empty.
  Vocabulary vocabulary = Vocabulary::Nvidia;
};

// Everything that can be refused is refused here, before a long run. Throws InputError.
TrialInputs read_trial_inputs(const Arguments& arguments);
std::vector<TrialResult> run_with_progress(std::span<const Trial> trials, const Arguments& arguments);
// If --chart asks for it.
void write_chart(const Arguments& arguments, Vocabulary vocabulary, const std::string& title,
                 std::span<const Chart> charts);
// kBadInput if none ran, and kFailed if any has findings or missed an expectation.
int trial_status(std::span<const TrialResult> results);
// "`copy`", for a title.
std::string scene_title(const Scene& scene);

}  // namespace warpwalk::cli
