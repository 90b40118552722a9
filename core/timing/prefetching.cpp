#include "core/timing/prefetching.h"

#include "core/timing/multiprocessor.h"

namespace warpwalk {
namespace {

constexpr unsigned kHostLineBytes = 64, kEntryBytes = 16;

// A hint may be wrong, so the address need not lie in any object.
void prefetch(const void* start, std::size_t bytes_on = 0) {
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + bytes_on));
  asm volatile("");  // Otherwise GCC drops the calls of a function that only prefetches.
}

template <class T>
void prefetch(std::span<T> values) {
  const std::span<const std::byte> bytes = std::as_bytes(values);
  for (std::size_t at = 0; at < bytes.size(); at += kHostLineBytes) prefetch(&bytes[at]);
  if (!bytes.empty()) prefetch(&bytes.back());
}

}  // namespace

PrefetchTable::PrefetchTable(const Plan& plan, const Costs& costs) {
  for (ptx::Pc pc = 0; pc < costs.at.size(); ++pc) {
    list_lines(plan, costs, pc);
    starts_.push_back(lines_.size());
  }
}

// An issue runs its instruction and the folded ones after it, then looks up what the next one reads.
void PrefetchTable::list_lines(const Plan& plan, const Costs& costs, ptx::Pc first) {
  constexpr ptx::Pc kMostFollowed = 8;
  const auto add = [&](Line line) {
    if (std::find(lines_.begin() + starts_.back(), lines_.end(), line) == lines_.end())
      lines_.push_back(line);
  };
  const auto add_entry = [&](const ptx::Operand& operand) {
    add({ptx::kRegisterBanks, costs.entry_of(operand) * kEntryBytes});
  };
  const auto add_row = [&](ptx::Operand operand) {
    const Step::Row row = row_of(operand, row_lanes(plan.warp_width));
    ++operand.row;
    const Step::Row next = row_of(operand, row_lanes(plan.warp_width));
    for (std::uint32_t byte = row.bytes; byte < next.bytes; byte += kHostLineBytes) add({row.bank, byte});
  };
  for (ptx::Pc pc = first; pc < std::min<std::size_t>(costs.at.size(), first + kMostFollowed); ++pc) {
    const ptx::Instruction& instruction = plan.program().instructions[pc];
    if (pc > first) ptx::for_each_read(instruction, add_entry);
    if (pc > first && !costs.at[pc].folded) break;
    ptx::for_each_read(instruction, add_row);
    for (const ptx::Operand& result : instruction.results()) {
      add_row(result);
      add_entry(result);
    }
  }
}

void Multiprocessor::prefetch_schedulers() const {
  prefetch(std::span(schedulers_));
  prefetch(std::span(slots_));
}

void Multiprocessor::prefetch_warps(Cycle now) const {
  for (const Scheduler& scheduler : schedulers_) {
    const Candidate& likely = scheduler.likely;
    if (scheduler.wake > now || !slots_[likely.slot].is_taken) continue;
    prefetch(std::span(scheduler.candidates));
    prefetch(std::span(&warps_[index_of(likely.slot, likely.warp)], 1));
    const Cow<Block>& block = *slots_[likely.slot].block;
    prefetch(&*block);
    const Warp& warp = block->warps[likely.warp];
    for (const void* part : std::array<const void*, 3>{&warp.current, &warp.wide, &warp.predicates})
      prefetch(part);
  }
}

void Multiprocessor::prefetch_operands(const Costs& costs, const PrefetchTable& table, Cycle now) const {
  static_assert(sizeof(Wait) == kEntryBytes);
  for (const Scheduler& scheduler : schedulers_) {
    const Candidate& likely = scheduler.likely;
    if (scheduler.wake > now || !slots_[likely.slot].is_taken) continue;
    const Warp& warp = (*slots_[likely.slot].block)->warps[likely.warp];
    prefetch(std::span(warp.paths));
    const std::array<const void*, 4> starts = {
        warp.narrow.data(), warp.wide.data(), warp.predicates.data(),
        scoreboard_.data() + costs.first_entry_of(index_of(likely.slot, likely.warp))};
    for (const PrefetchTable::Line line : table.lines_for(likely.pc)) prefetch(starts[line.array], line.byte);
  }
}

}  // namespace warpwalk
