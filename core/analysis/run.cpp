#include "core/analysis/run.h"

#include <algorithm>

#include "core/analysis/advice.h"
#include "core/analysis/checks.h"
#include "core/analysis/counting.h"
#include "core/analysis/faults.h"
#include "core/analysis/speculation.h"
#include "core/analysis/unfinished.h"
#include "core/base/cancel.h"
#include "core/base/cores.h"
#include "core/compile/source_files.h"

namespace warpwalk {

struct Analyses {
  UntimedRunner runner;
  std::optional<Speculation> speculation;
  std::vector<Counters> counters;
  FindingLog findings, notes;
  std::optional<Checks> checks;
  bool hit_unmapped = false;
};

namespace {

// Does at least this many warp instructions, unless the launch ends. Where it pauses does not change the
// result.
void work_untimed(const Plan& plan, Device& device, Analyses& analyses, const Audience& audience,
                  Recording recording, std::uint64_t instructions) {
  Executor executor(plan, device, audience, recording);
  for (const std::uint64_t start = device.instructions;
       device.ending == Ending::Running && device.instructions - start < instructions;) {
    if (analyses.speculation && analyses.speculation->is_due(device, analyses.runner))
      analyses.speculation->run_round(device, analyses.runner, analyses.counters);
    else
      analyses.runner.advance(plan, device, audience, executor);
  }
}

}  // namespace

Run::Run(std::shared_ptr<const Plan> plan, DeviceMemory memory, RunOptions options)
    : plan_(std::move(plan)), options_(options), device_{std::move(memory)} {
  Analyses& analyses = analyses_.edit();
  if (options.mode == Mode::Cycles) machine_.emplace(plan_);
  if (options.mode != Mode::Values) analyses.counters.resize(plan_->program().instructions.size());
  if (options.check) analyses.checks.emplace(*plan_);
  const unsigned cores = count_cores(options.cores);
  if (cores > 1 && !machine_ && !options.check && Speculation::suits(*plan_))
    analyses.speculation.emplace(*plan_, device_, cores);
}

Run::Run(const Run& other) = default;
Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(const Run& other) = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

void Run::advance_to(Cycle cycle, std::span<Observer* const> observers) { proceed(cycle, ~0ULL, observers); }
void Run::work(std::uint64_t instructions, std::span<Observer* const> observers) {
  let_others_work();
  proceed(kNever, instructions, observers);
}
void Run::finish(std::span<Observer* const> observers) { proceed(kNever, ~0ULL, observers); }

void Run::proceed(Cycle until, std::uint64_t instructions, std::span<Observer* const> observers) {
  if (ended()) return;
  Analyses& analyses = analyses_.edit();
  const Reporter reporter{*plan_, device_, analyses.findings, analyses.notes, machine_.has_value()};
  FaultReporting faults(reporter, options_.check, analyses.hit_unmapped);
  Counting counting(*plan_, analyses.counters);
  std::optional<Checking> checking;
  Audience audience;
  audience.add(&faults);
  if (options_.mode != Mode::Values) audience.add(&counting);
  if (analyses.checks) audience.add(&checking.emplace(reporter, *analyses.checks));
  for (Observer* observer : observers) audience.add(observer);
  if (!observers.empty()) analyses.speculation.reset();  // They must hear every event, in order.

  const Recording recording = options_.mode != Mode::Values                   ? Recording::Costs
                              : audience.of_issues.empty()                    ? Recording::Nothing
                              : observers.empty() && !analyses.checks->copies ? Recording::AccessesAlone
                                                                              : Recording::Addresses;
  if (machine_)
    machine_->advance(device_, until, audience, instructions);
  else
    work_untimed(*plan_, device_, analyses, audience, recording, instructions);
  if (ended() && device_.ending != Ending::Completed)
    report_unfinished(reporter, machine_ ? machine_->resident() : analyses.runner.resident(), now());
}

Counters Run::counters() const {
  Counters total;
  for (const Counters& counters : analyses_->counters) total += counters;
  total[Counter::WarpInstructions] = device_.instructions;
  return total;
}

std::span<const Counters> Run::counters_by_instruction() const { return analyses_->counters; }

std::vector<LineCounters> Run::counters_by_line() const {
  const ptx::Program& program = plan_->program();
  std::map<std::pair<int, int>, Counters> sums;
  for (ptx::Pc pc = 0; pc < analyses_->counters.size(); ++pc)
    if (analyses_->counters[pc][Counter::WarpInstructions] > 0)
      sums[{program.instructions[pc].file, program.instructions[pc].line}] += analyses_->counters[pc];
  std::vector<LineCounters> lines;
  for (const auto& [place, counters] : sums)
    lines.push_back({program.files[place.first], place.second, counters});
  return lines;
}

std::vector<Ratio> Run::ratios_of(const Counters& counters) const {
  return ratios_from(counters, plan_->warp_width);
}

std::vector<Ratio> Run::ratios() const {
  std::vector<Ratio> all = ratios_of(counters());
  if (machine_) all.push_back({"achieved_occupancy", "Achieved occupancy", machine_->achieved_occupancy()});
  return all;
}

// The blocks of CUB's and Thrust's own kernels pass results through plain memory, by design.
std::vector<Finding> Run::findings() const {
  std::vector<Finding> all = without_raced_reads(analyses_->findings.all());
  std::erase_if(
      all, [](const Finding& finding) { return finding.kind == "race" && is_kernel_library(finding.file); });
  return all;
}

bool Run::hit_unmapped_memory() const { return analyses_->hit_unmapped; }

std::vector<Finding> Run::notes() const {
  std::vector<Finding> all = analyses_->notes.all();
  for (const Diagnostic& demotion : plan_->launch.kernel->demotions)
    all.push_back({.kind = "demoted",
                   .file = demotion.place.file,
                   .lines = {demotion.place.line},
                   .message = demotion.cause});
  if (const ptx::Pc pc = analyses_->checks ? analyses_->checks->races.first_unchecked() : ptx::kNoPc;
      pc != ptx::kNoPc)
    all.push_back(
        {"partly_checked",
         plan_->program().place_of(pc).file,
         {plan_->program().place_of(pc).line},
         "The race check covers the first 32,000 memory instructions of a kernel, which end on this line."});
  if (!device_.children->empty())
    all.push_back({.kind = "child_launches",
                   .message = "The launches that this kernel asks for start after it, and are no part of its "
                              "figures or results. `warpwalk exec` runs them, and a recording has them as "
                              "further steps."});
  for (Finding& note : advice_for(*this))
    if (!is_kernel_library(note.file)) all.push_back(std::move(note));
  return all;
}

std::optional<Finding> Run::bottleneck() const { return bottleneck_of(*this); }

std::uint64_t Run::blocks_run_in_parallel() const {
  return analyses_->speculation ? analyses_->speculation->blocks_accepted() : 0;
}

std::uint64_t Run::digest() const {
  Digest digest;
  device_.memory.add_to(digest);
  digest.add_all(*device_.output);
  digest.add_all(
      std::array{device_.instructions, device_.blocks_started, device_.blocks_finished, device_.changes});
  if (machine_) machine_->add_to(digest);
  for (const Block* block : analyses_->runner.resident()) block->add_to(digest);
  digest.add_all(analyses_->counters);
  for (const Finding& finding : analyses_->findings.all()) digest.add(finding.count);
  return digest.value();
}

std::uint64_t Run::bytes_of_checks() const {
  return analyses_->checks ? analyses_->checks->races.bytes_held() : 0;
}

std::uint64_t Run::bytes_held() const {
  const std::uint64_t analyses = analyses_->counters.size() * sizeof(Counters) + bytes_of_checks();
  return device_.memory.bytes_held() + (machine_ ? machine_->bytes_held() : 0) +
         analyses / analyses_.owners();
}

}  // namespace warpwalk
