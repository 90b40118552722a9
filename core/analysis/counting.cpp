#include "core/analysis/counting.h"

#include "core/base/text.h"
#include "core/exec/step.h"
#include "core/rules/banks.h"

namespace warpwalk {
namespace {

// Related counters follow each other in a fixed order.
Counter after(Counter first, unsigned places) {
  return static_cast<Counter>(static_cast<unsigned>(first) + places);
}

Counter hits_in(unsigned level) {
  return after(Counter::ConstantCacheHits, 2 * (level - static_cast<unsigned>(Level::Constant)));
}

}  // namespace

Counter counter_for(Stall stall) {
  return after(Counter::StallStarting, static_cast<unsigned>(stall) - static_cast<unsigned>(Stall::Starting));
}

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
  for (const Access& access : issue.accesses)
    count_access(access, &access == issue.accesses.data(), counters);
  if (issue.timing != nullptr) count_timing(issue, counters);
}

void Counting::count_access(const Access& access, bool is_first, Counters& counters) const {
  const auto kind = static_cast<unsigned>(access.kind);
  if (access.space == Space::Shared) {
    ++counters[after(Counter::SharedLoadRequests, 2 * kind)];
    counters[after(Counter::SharedLoadPasses, 2 * kind)] += access.passes;
    if (access.passes > 1 && access.kind != AccessKind::Atomic)
      counters[Counter::SharedConflictPasses] +=
          access.passes - least_bank_passes(access.footprint, plan_.preset().banks, access.kind);
  } else if (access.space == Space::Constant) {
    ++counters[Counter::ConstantRequests];
    counters[Counter::ConstantPasses] += access.passes;
  } else if (access.space == Space::Texture) {
    counters[Counter::TextureRequests] += is_first;
    counters[Counter::TextureTransactions] += access.transactions.size();
  } else if (access.kind == AccessKind::Atomic) {
    ++counters[Counter::GlobalAtomicRequests];
    counters[Counter::GlobalAtomicTransactions] += access.transactions.size();
    counters[Counter::GlobalAtomicPasses] += access.passes;
  } else {
    const Counter requests = after(
        access.space == Space::Local ? Counter::LocalLoadRequests : Counter::GlobalLoadRequests, 4 * kind);
    ++counters[requests];
    counters[after(requests, 1)] += access.transactions.size();
    counters[after(requests, 2)] += access.transactions.total_bytes();
    counters[after(requests, 3)] += access.bytes_wanted;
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
    for (const unsigned level : LaneMask{trip.missed}) ++counters[after(hits_in(level), 1)];
    if (trip.served_by != Level::Dram) ++counters[hits_in(static_cast<unsigned>(trip.served_by))];
  }
}

std::vector<Ratio> ratios_from(const Counters& counters, unsigned warp_width) {
  using enum Counter;
  std::vector<Ratio> ratios;
  const auto add = [&](std::string_view key, std::string_view label, std::uint64_t part, std::uint64_t whole,
                       bool is_share = true) {
    if (whole != 0)
      ratios.push_back({key, label, static_cast<double>(part) / static_cast<double>(whole), is_share});
  };
  const auto add_hit_rate = [&](std::string_view key, std::string_view label, Counter hits) {
    add(key, label, counters[hits], counters[hits] + counters[after(hits, 1)]);
  };
  add("lane_use", "Active lanes", counters[ThreadInstructions], counters[WarpInstructions] * warp_width);
  add("global_load_efficiency", "Loaded bytes that are used", counters[GlobalLoadBytesUsed],
      counters[GlobalLoadBytes]);
  add("global_store_efficiency", "Stored bytes that are used", counters[GlobalStoreBytesUsed],
      counters[GlobalStoreBytes]);
  add_hit_rate("constant_cache_hit_rate", "Constant cache hit rate", ConstantCacheHits);
  add_hit_rate("texture_cache_hit_rate", "Texture cache hit rate", TextureCacheHits);
  add_hit_rate("l1_hit_rate", "L1 hit rate", L1Hits);
  add_hit_rate("middle_cache_hit_rate", "Middle cache hit rate", MiddleCacheHits);
  add_hit_rate("l2_hit_rate", "L2 hit rate", L2Hits);
  add_hit_rate("l3_hit_rate", "L3 hit rate", L3Hits);
  add("arithmetic_intensity", "Float operations for each DRAM byte", counters[FloatOperations],
      counters[DramReadBytes] + counters[DramWriteBytes], false);
  return ratios;
}

}  // namespace warpwalk
