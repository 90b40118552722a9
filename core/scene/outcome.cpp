#include "core/scene/outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/phrases.h"
#include "core/scene/expectations.h"
#include "core/scene/step_runner.h"

namespace warpwalk {
namespace {

void run_to_end(Run& run, const ProgressReport& progress) {
  if (!progress) return run.finish();
  for (run.work(kInstructionsBetweenReports); !run.ended(); run.work(kInstructionsBetweenReports))
    progress(run);
}

Outcome run_unjudged(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options,
                     RunOptions run_options, const ProgressReport& progress) {
  if (!scene.steps.empty()) return StepRunner(scene, preset, prepare_options, run_options).finish(progress);
  Prepared prepared = prepare(scene, preset, prepare_options);
  // Keeping the first contents too would double every buffer that the kernel changes.
  Run run(prepared.plan, std::exchange(prepared.memory, {}), run_options);
  run_to_end(run, progress);
  Outcome outcome{std::move(prepared), std::move(run)};
  outcome.memory = outcome.run.device().memory;
  outcome.output = *outcome.run.device().output;
  outcome.findings = outcome.run.findings();
  outcome.notes = outcome.run.notes();
  outcome.launches = {summary_of(outcome.run)};
  return outcome;
}

}  // namespace

bool Outcome::passed() const { return findings.empty() && std::ranges::all_of(verdicts, &Verdict::met); }

Outcome run_scene(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options,
                  RunOptions run_options, const ProgressReport& progress) {
  check_ceilings(scene.expect, run_options.mode);
  Outcome outcome = run_unjudged(scene, preset, prepare_options, run_options, progress);
  outcome.verdicts = judge(scene, outcome, prepare_options.limits);
  if (!scene.expect.no_findings) return outcome;
  if (!run_options.check && outcome.run.device().ending == Ending::Completed) {
    const PrepareOptions written{Build::Written, prepare_options.seed, prepare_options.limits};
    std::vector<Finding> checked =
        run_unjudged(scene, preset, written, {Mode::Values, true}, progress).findings;
    if (!checked.empty()) outcome.findings = std::move(checked);
  }
  const std::size_t found = outcome.findings.size();
  outcome.verdicts.push_back({"findings", "", found == 0,
                              found == 0 ? "The check finds no mistake."
                                         : fmt::format("The check finds {}.", counted(found, "mistake")),
                              scene.expect.findings_place});
  return outcome;
}

}  // namespace warpwalk
