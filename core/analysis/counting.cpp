#include "core/analysis/counting.h"

#include "core/exec/step.h"
#include "core/rules/banks.h"

namespace warpwalk {
namespace {

Counter hits_in(unsigned level) {
  return Counter::ConstantCacheHits + 2 * (level - static_cast<unsigned>(Level::Constant));
}

Counter counter_for(Stall stall) {
  return Counter::StallStarting + (static_cast<unsigned>(stall) - static_cast<unsigned>(Stall::Starting));
}

// Copies and matrix loads stand apart, as they do in Nsight Compute.
Counter shared_requests(const ptx::Semantics& semantics, AccessKind kind) {
  if (semantics.async == ptx::Async::Write) return Counter::SharedCopyRequests;
  if (semantics.loads_matrix) return Counter::SharedMatrixRequests;
  return Counter::SharedLoadRequests + 2 * static_cast<unsigned>(kind);
}

}  // namespace

void Counting::on_issue(const Issue& issue) {
  Counters& counters = by_instruction_[issue.pc];
  ++counters[Counter::WarpInstructions];
  counters[Counter::ThreadInstructions] += issue.active.count();
  const Step& step = plan_.launch.kernel->steps->at[issue.pc];
  if (step.cost.float_operations != 0)
    counters[Counter::FloatOperations] += std::uint64_t{step.cost.float_operations} * issue.enabled.count();
  if (step.kind == ptx::Kind::Branch) {
    ++counters[Counter::Branches];
    counters[Counter::DivergentBranches] += issue.diverges();
  } else if (step.kind == ptx::Kind::Barrier) {
    ++counters[Counter::Barriers];
  }
  for (const Access& access : issue.accesses) count_access(issue, access, counters);
  if (issue.timing != nullptr) count_timing(issue, counters);
}

void Counting::count_access(const Issue& issue, const Access& access, Counters& counters) const {
  const auto kind = static_cast<unsigned>(access.kind);
  if (access.space == Space::Shared) {
    const Counter requests = shared_requests(issue.instruction->semantics, access.kind);
    ++counters[requests];
    counters[requests + 1] += access.passes;
    if (access.passes > 1 && access.kind != AccessKind::Atomic)
      counters[Counter::SharedConflictPasses] +=
          access.passes - least_bank_passes(access.footprint, plan_.preset().banks, access.kind);
  } else if (access.space == Space::Constant) {
    ++counters[Counter::ConstantRequests];
    counters[Counter::ConstantPasses] += access.passes;
  } else if (access.space == Space::Texture) {
    counters[Counter::TextureRequests] += &access == issue.accesses.data();
    counters[Counter::TextureTransactions] += access.transactions.size();
  } else if (access.kind == AccessKind::Atomic) {
    ++counters[Counter::GlobalAtomicRequests];
    counters[Counter::GlobalAtomicTransactions] += access.transactions.size();
    counters[Counter::GlobalAtomicPasses] += access.passes;
  } else {
    const Counter requests =
        (access.space == Space::Local ? Counter::LocalLoadRequests : Counter::GlobalLoadRequests) + 4 * kind;
    ++counters[requests];
    counters[requests + 1] += access.transactions.size();
    counters[requests + 2] += access.transactions.total_bytes();
    counters[requests + 3] += access.bytes_wanted;
  }
}

void Counting::count_timing(const Issue& issue, Counters& counters) {
  const IssueTiming& timing = *issue.timing;
  counters[Counter::IssueSlots] += timing.slots;
  if (timing.ready > timing.since)
    by_instruction_[timing.waited_on != ptx::kNoPc ? timing.waited_on : issue.pc]
                   [counter_for(timing.waited_for)] += timing.ready - timing.since;
  counters[counter_for(timing.held_by)] += timing.now - timing.ready;
  if (timing.drain > 0) by_instruction_[timing.drains][Counter::StallDraining] += timing.drain;
  if (timing.trips.empty()) return;
  counters[Counter::DramReadBytes] += timing.dram_read_bytes;
  counters[Counter::DramWriteBytes] += timing.dram_write_bytes;
  if (issue.accesses[0].kind == AccessKind::Store) return;
  for (const Trip& trip : timing.trips) {
    for (const unsigned level : LaneMask{trip.missed}) ++counters[hits_in(level) + 1];
    if (trip.served_by != Level::Dram) ++counters[hits_in(static_cast<unsigned>(trip.served_by))];
  }
}

}  // namespace warpwalk
