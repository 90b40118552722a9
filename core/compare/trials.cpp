#include "core/compare/trials.h"

#include <algorithm>
#include <mutex>

#include "core/base/cancel.h"
#include "core/base/cores.h"
#include "core/base/phrases.h"
#include "core/base/text_file.h"
#include "core/scene/report_json.h"

namespace warpwalk {
namespace {

// A kernel's name where those tell the scenes apart, or else the file's.
std::string scene_label(const Scene& scene, std::span<const Scene> scenes,
                        std::span<const std::string> names) {
  const bool by_kernel = std::ranges::all_of(scenes, [&](const Scene& each) {
    return !each.kernel.empty() && std::ranges::count(scenes, each.kernel, &Scene::kernel) == 1;
  });
  if (by_kernel) return ticked(scene.kernel);
  if (!names.empty()) return ticked(names[&scene - scenes.data()]);
  const std::string name = file_name_of(scene.file);
  const bool unique =
      std::ranges::count(scenes, name, [](const Scene& each) { return file_name_of(each.file); }) == 1;
  return ticked(unique ? name : scene.file);
}

void record(const Outcome& outcome, TrialResult& result) {
  const Run& run = outcome.run;
  result.mode = run.options().mode;
  for (const LaunchSummary& launch : outcome.launches) {
    result.cycles += launch.cycles;
    result.counters += launch.counters;
  }
  result.blocks = run.plan().launch.grid.volume();
  result.occupancy = run.plan().occupancy;
  result.registers_estimated = !run.plan().launch.registers;
  result.lines = run.counters_by_line();
  result.ratios = outcome.launches.size() > 1 ? run.ratios_of(result.counters) : run.ratios();
  for (const Finding& finding : outcome.findings) result.failures.push_back(finding.message);
  result.has_figures = (outcome.findings.empty() || outcome.only_check_objects) &&
                       std::ranges::all_of(outcome.verdicts, &Verdict::met);
  for (const Finding& note : outcome.notes)
    if (note.kind == "partly_checked") result.check_shortfall = note.message;
  for (const Verdict& verdict : outcome.verdicts)
    if (!verdict.met) result.failures.push_back(verdict.message);
  if (result.mode == Mode::Cycles)
    if (const auto limit = run.bottleneck()) result.bottleneck = limit->message;
  result.report = report_json(outcome);
}

TrialResult run_trial(const Trial& trial, const TrialOptions& options) {
  TrialResult result{trial.label, trial.preset, trial.refusal, options.run.mode};
  const auto heed_stop = [&] {
    if (is_cancelled() || (options.stop != nullptr && *options.stop)) throw InputError({}, "it was stopped");
  };
  try {
    heed_stop();
    if (result.ran())
      record(run_scene(trial.scene, *trial.preset, options.prepare, options.run,
                       [&](const Run&) { heed_stop(); }),
             result);
  } catch (const InputError& error) {
    Diagnostic first = placed_in_scene(error, trial.scene).diagnostics().front();
    first.place.file = file_name_of(first.place.file);
    result.refusal = to_string(first);
  } catch (const std::bad_alloc&) {
    result.refusal = "this computer has too little memory for the run";
  } catch (const std::exception& error) {
    result.refusal = error.what();
  }
  if (!result.ran())
    result.report = Json::object()
                        .set("format", 1)
                        .set("preset", trial.preset->id)
                        .set("kernel", trial.scene.kernel)
                        .set("mode", mode_key(result.mode))
                        .set("error", result.refusal);
  return result;
}

}  // namespace

std::vector<Trial> cross_trials(std::span<const Scene> scenes, std::span<const Preset> presets,
                                std::span<const std::string> names) {
  std::vector<Trial> trials;
  for (const Scene& scene : scenes)
    for (const Preset& preset : presets) {
      std::string label = preset.name;
      if (std::ranges::count(presets, preset.name, &Preset::name) > 1) label += " " + ticked(preset.id);
      if (scenes.size() > 1)
        label = scene_label(scene, scenes, names) + (presets.size() > 1 ? " on " + label : "");
      trials.push_back({label, scene, std::make_shared<const Preset>(preset)});
    }
  return trials;
}

std::vector<TrialResult> run_trials(std::span<const Trial> trials, const TrialOptions& options) {
  std::vector<TrialResult> results(trials.size());
  std::mutex reporting;
  spread_over_cores(trials.size(), count_cores(options.threads), [&](std::size_t index) {
    results[index] = run_trial(trials[index], options);
    const std::lock_guard lock(reporting);
    if (options.on_result) options.on_result(index, results[index]);
  });
  return results;
}

}  // namespace warpwalk
