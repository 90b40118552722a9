#include "core/analysis/advice.h"

#include <fmt/core.h>

#include <algorithm>

namespace warpwalk {
namespace {

using enum Counter;

// When advice is given; docs/findings.md states the same.
constexpr double kManyTransactions = 3, kPoorByteUse = 0.6, kManyConflicts = 0.2, kManyConstants = 2;
constexpr double kPoorLaneUse = 0.85, kManySplits = 0.1, kLowOccupancy = 0.5, kSaturated = 0.7;

double share(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

Finding remark(std::string_view kind, const LineCounters& line, std::string message,
               std::string_view fix = "") {
  return {.kind = std::string(kind),
          .file = line.file,
          .lines = {line.line},
          .message = std::move(message),
          .fix = std::string(fix)};
}

// A lone lane wastes most of its transaction, and nothing can be done about that; so it takes several for
// each request.
std::optional<Finding> uncoalesced(const LineCounters& line, AccessKind kind) {
  const Counters& c = line.counters;
  const bool loads = kind == AccessKind::Load;
  const std::uint64_t bytes = c[loads ? GlobalLoadBytes : GlobalStoreBytes],
                      used = c[loads ? GlobalLoadBytesUsed : GlobalStoreBytesUsed];
  const double each = share(c[loads ? GlobalLoadTransactions : GlobalStoreTransactions],
                            c[loads ? GlobalLoadRequests : GlobalStoreRequests]);
  if (each < kManyTransactions || share(used, bytes) > kPoorByteUse) return std::nullopt;
  return remark("uncoalesced", line,
                fmt::format("The {} on line {} take {:.3g} transactions for each request, and only {:.0f}% "
                            "of the bytes that travel are used.",
                            loads ? "loads" : "stores", line.line, each, 100 * share(used, bytes)),
                "Let neighbouring threads use neighbouring addresses.");
}

std::optional<Finding> bank_conflict(const LineCounters& line) {
  const Counters& c = line.counters;
  const std::uint64_t passes = c.shared_passes();
  if (share(c[SharedConflictPasses], passes) < kManyConflicts) return std::nullopt;
  return remark(
      "bank_conflict", line,
      fmt::format("Shared memory takes {} passes on line {}, where {} would do without bank conflicts.",
                  passes, line.line, passes - c[SharedConflictPasses]),
      "Pad each row by one element, or let neighbouring threads use neighbouring words.");
}

std::optional<Finding> scattered_constants(const LineCounters& line) {
  const double each = share(line.counters[ConstantPasses], line.counters[ConstantRequests]);
  if (each < kManyConstants) return std::nullopt;
  return remark("scattered_constant", line,
                fmt::format("Lanes read {:.3g} different constants at once on line {}, and the constant "
                            "cache serves them one by one.",
                            each, line.line),
                "Keep a table that lanes index differently in global or shared memory.");
}

std::optional<Finding> divergence(const LineCounters& line, double lane_use) {
  const Counters& c = line.counters;
  if (lane_use > kPoorLaneUse || share(c[DivergentBranches], c[Branches]) < kManySplits) return std::nullopt;
  return remark("divergence", line,
                fmt::format("Line {} splits a warp in {} of its {} branches; over the whole launch {:.0f}% "
                            "of the lanes are active.",
                            line.line, c[DivergentBranches], c[Branches], 100 * lane_use),
                "Arrange the work so that the threads of one warp take the same side.");
}

const LineCounters& worst_line(const std::vector<LineCounters>& lines, Counter counter) {
  return *std::ranges::max_element(lines, {},
                                   [&](const LineCounters& line) { return line.counters[counter]; });
}

std::optional<Finding> low_occupancy(const Run& run, const std::vector<LineCounters>& lines) {
  const Plan& plan = run.plan();
  const Occupancy& occupancy = plan.occupancy;
  const bool has_blocks_waiting = plan.launch.grid.volume() > plan.block_slots();
  if (occupancy.fraction > kLowOccupancy || occupancy.limiter == Limiter::Warps || !has_blocks_waiting)
    return std::nullopt;
  const Counters total = run.counters();
  const LineCounters& line = worst_line(lines, total[StallMemory] > 0 ? StallMemory : GlobalLoadTransactions);
  std::string message =
      fmt::format("Each SM holds {} of its {} warps, for want of {}.", occupancy.warps_per_multiprocessor,
                  plan.preset().occupancy.warp_slots, limiter_name(occupancy.limiter));
  if (total[StallMemory] > 0)
    message += fmt::format(" Warps spend {:.0f}% of their time waiting for memory, most of all on line {}.",
                           100 * share(total[StallMemory], total.warp_cycles()), line.line);
  return remark("low_occupancy", line, message,
                occupancy.limiter == Limiter::Blocks      ? "Use larger blocks."
                : occupancy.limiter == Limiter::Registers ? "Keep fewer values alive in each thread."
                                                          : "Use less shared memory in each block.");
}

std::optional<Finding> spills(const Run& run, const std::vector<LineCounters>& lines) {
  const ptx::Program& program = run.plan().program();
  const Counters total = run.counters();
  if (program.spilled_bytes == 0 || total[LocalStoreRequests] == 0) return std::nullopt;
  const bool is_bounded = program.estimated_registers < run.plan().preset().limits.registers_per_thread;
  return remark("spills", worst_line(lines, LocalLoadRequests),
                fmt::format("Each thread wants about {} registers and may have {}, so about {} bytes of them "
                            "spill to local memory. "
                            "The launch makes {} local loads and {} local stores.",
                            program.wanted_registers, program.estimated_registers, program.spilled_bytes,
                            total[LocalLoadRequests], total[LocalStoreRequests]),
                is_bounded ? "Loosen `__launch_bounds__`, or keep fewer values alive in each thread."
                           : "Keep fewer values alive in each thread, or unroll less.");
}

// What an atomic returns may steer the thread, and which thread comes first is up to the card.
std::optional<Finding> order_dependent(const Run& run) {
  const ptx::Program& program = run.plan().program();
  const auto atomic = std::ranges::find_if(program.instructions, [](const ptx::Instruction& instruction) {
    return instruction.kind == ptx::Kind::Atomic && !instruction.result_unused;
  });
  if (atomic == program.instructions.end()) return std::nullopt;
  return remark(
      "order_dependent", {.file = program.files[atomic->file], .line = atomic->line},
      fmt::format("What the atomic on line {} returns can depend on the order of threads, and so can "
                  "the counts of the work that uses it. On a real card they may differ from run to run.",
                  atomic->line));
}

std::string_view queue_cause(const Counters& line) {
  if (line[SharedConflictPasses] * 4 > line.shared_passes())
    return "its bank conflicts keep the load/store unit busy";
  if (line[ConstantPasses] > 2 * line[ConstantRequests])
    return "the constant cache serves its addresses one by one";
  if (line[GlobalAtomicRequests] + line[SharedAtomicRequests] > 0) return "its atomics queue up";
  if (2 * (line[GlobalLoadBytesUsed] + line[GlobalStoreBytesUsed]) <
      line[GlobalLoadBytes] + line[GlobalStoreBytes])
    return "its scattered accesses keep the load/store unit busy";
  return "the load/store unit cannot keep up with it";
}

Finding main_wait(const std::vector<LineCounters>& lines, const Counters& total) {
  constexpr std::pair<Counter, std::string_view> kWaits[] = {
      {StallMemory, "waiting for its data from memory"},
      {StallSharedMemory, "waiting for its values from shared memory or other lanes"},
      {StallResult, "waiting for its arithmetic, where each step needs the one before"},
      {StallBranch, "waiting after its branches"},
      {StallBarrier, "waiting at its barrier"},
      {StallMemoryQueue, "waiting because "},
      {StallUnitBusy, "waiting for the arithmetic units that it keeps busy"},
      {StallDraining, "waiting for its stores and atomics to be taken on"}};
  const auto& [counter, words] =
      *std::ranges::max_element(kWaits, {}, [&](const auto& wait) { return total[wait.first]; });
  const LineCounters& line = worst_line(lines, counter);
  return remark("bottleneck", line,
                fmt::format("The main bottleneck is line {}: warps spend {:.0f}% of their time {}{}.",
                            line.line, 100 * share(line.counters[counter], total.warp_cycles()), words,
                            counter == StallMemoryQueue ? queue_cause(line.counters) : ""));
}

}  // namespace

std::vector<Finding> advice_for(const Run& run) {
  const std::vector<LineCounters> lines = run.counters_by_line();
  std::vector<Finding> notes;
  if (lines.empty()) return notes;
  const Counters total = run.counters();
  const Plan& plan = run.plan();
  // Lanes that a small block leaves empty are no fault of a branch.
  const double lane_use = share(total[ThreadInstructions] * plan.warps_per_block,
                                total[WarpInstructions] * plan.threads_per_block);
  const auto add = [&](std::optional<Finding> note) {
    if (note) notes.push_back(std::move(*note));
  };
  for (const LineCounters& line : lines) {
    add(uncoalesced(line, AccessKind::Load));
    add(uncoalesced(line, AccessKind::Store));
    add(bank_conflict(line));
    add(scattered_constants(line));
    add(divergence(line, lane_use));
  }
  add(low_occupancy(run, lines));
  add(spills(run, lines));
  add(order_dependent(run));
  return notes;
}

std::optional<Finding> bottleneck_of(const Run& run) {
  const std::vector<LineCounters> lines = run.counters_by_line();
  if (run.options().mode != Mode::Cycles || lines.empty()) return std::nullopt;
  const Counters total = run.counters();
  const Preset& preset = run.plan().preset();
  const MultiprocessorSpec& spec = preset.multiprocessor;
  const auto cycles = static_cast<double>(run.now());
  const std::uint64_t blocks = run.device().blocks_started,
                      used = std::min<std::uint64_t>(blocks, preset.multiprocessors);

  const double dram_use = static_cast<double>(total[DramReadBytes] + total[DramWriteBytes]) /
                          (cycles * 1000 * preset.dram.gigabytes_per_second / preset.clock_mhz);
  const double issue_use =
      share(total[IssueSlots] * spec.issue_interval, used * spec.schedulers * spec.issue_width) / cycles;
  const double dispatch_use = static_cast<double>(blocks) / preset.dispatch.blocks_per_cycle / cycles;
  if (std::max({dram_use, issue_use, dispatch_use}) < kSaturated) return main_wait(lines, total);
  if (dram_use >= std::max(issue_use, dispatch_use)) {
    const LineCounters& line =
        worst_line(lines, total[DramReadBytes] >= total[DramWriteBytes] ? DramReadBytes : DramWriteBytes);
    return remark("bottleneck", line,
                  fmt::format("The main bottleneck is DRAM bandwidth: it runs at {:.0f}% of its peak, and "
                              "line {} moves the most.",
                              100 * dram_use, line.line));
  }
  const LineCounters& line = worst_line(lines, IssueSlots);
  if (issue_use >= dispatch_use)
    return remark("bottleneck", line,
                  fmt::format("The main bottleneck is the number of instructions: the schedulers issue in "
                              "{:.0f}% of their slots, most of all for line {}.",
                              100 * issue_use, line.line));
  return remark("bottleneck", line,
                fmt::format("The main bottleneck is starting {} blocks: each does so little, mostly on line "
                            "{}, that the dispatcher cannot keep up.",
                            blocks, line.line));
}

}  // namespace warpwalk
