#include "core/scene/outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/phrases.h"
#include "core/scene/expectations.h"
#include "core/scene/guessed_launch.h"
#include "core/scene/side_check.h"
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

void check_launch(const Scene& scene, const Preset& preset, const PrepareOptions& written, SideCheck& check,
                  CheckReport& report) {
  Prepared prepared = prepare(scene, preset, written);
  Run run(prepared.plan, std::exchange(prepared.memory, {}), {Mode::Values, true});
  do {
    run.work(SideCheck::kSlice);
    report.findings = run.findings();
  } while (!check.must_stop(run, run.device().instructions, report) && !run.ended());
  report.notes = run.notes();
}

void check_steps(const Scene& scene, const Preset& preset, const PrepareOptions& written, SideCheck& check,
                 CheckReport& report) {
  StepRunner runner(scene, preset, written, {Mode::Values, true});
  for (bool goes_on = true; goes_on;) {
    goes_on = runner.work(SideCheck::kSlice);
    if (const Run* run = runner.running();
        run != nullptr && check.must_stop(*run, runner.instructions(), report)) {
      runner.end_launch();
      goes_on = false;
    }
    report.findings = runner.findings();
  }
  report.notes = runner.notes();
}

Outcome run_with_check_beside(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options,
                              RunOptions run_options, const ProgressReport& progress) {
  PrepareOptions written = prepare_options;
  written.build = Build::Written;
  SideCheck check(written.limits, run_options.cores, [&](SideCheck& self, CheckReport& report) {
    (scene.steps.empty() ? check_launch : check_steps)(scene, preset, written, self, report);
  });
  Outcome outcome = run_unjudged(scene, preset, prepare_options, run_options, [&](const Run& run) {
    check.keep_up(run.device().instructions);
    if (progress) progress(run);
  });
  std::uint64_t instructions = 0;
  for (const LaunchSummary& launch : outcome.launches)
    instructions += launch.counters[Counter::WarpInstructions];
  // A run that met its limit has no result to vouch for, and the check would take as long to meet its own.
  const bool met_limit = std::ranges::count(outcome.findings, "too_long", &Finding::kind) > 0;
  outcome.only_check_objects = outcome.findings.empty();
  if (!met_limit) merge_check(check.finish(instructions), outcome.findings, outcome.notes);
  outcome.checked = !met_limit;
  return outcome;
}

}  // namespace

bool Outcome::passed() const { return findings.empty() && std::ranges::all_of(verdicts, &Verdict::met); }

bool Outcome::is_partly_checked() const {
  return std::ranges::count(notes, "partly_checked", &Finding::kind) > 0;
}

Outcome run_scene(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options,
                  RunOptions run_options, const ProgressReport& progress) {
  check_ceilings(scene.expect, run_options.mode);
  const bool checks_beside = !run_options.check && (run_options.checks_beside || scene.expect.no_findings);
  Outcome outcome = (checks_beside ? run_with_check_beside : run_unjudged)(scene, preset, prepare_options,
                                                                           run_options, progress);
  outcome.checked |= run_options.check;
  outcome.findings = with_guess_noted(scene, std::move(outcome.findings));
  if (!scene.cut_short.empty())
    outcome.notes.push_back({"cut_short", scene.file, {}, cut_short_sentence(scene)});
  outcome.verdicts = judge(scene, outcome, prepare_options.limits);
  if (!scene.expect.no_findings) return outcome;
  if (outcome.findings.empty() && outcome.is_partly_checked()) {
    outcome.verdicts.push_back(
        {"findings", "", false,
         "The check finds no mistake in the part that it covered, but could not cover it all.",
         scene.expect.findings_place});
    return outcome;
  }
  const std::size_t found = outcome.findings.size();
  outcome.verdicts.push_back({"findings", "", found == 0,
                              found == 0 ? "The check finds no mistake."
                                         : fmt::format("The check finds {}.", counted(found, "mistake")),
                              scene.expect.findings_place});
  return outcome;
}

}  // namespace warpwalk
