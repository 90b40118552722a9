// The part of a multiprocessor that turns an access into turns of its own pipes and trips through the memory
// system.
#include <utility>

#include "core/rules/banks.h"
#include "core/timing/multiprocessor.h"

namespace warpwalk {
namespace {

using Route = MemorySystem::Route;

constexpr std::uint32_t kSwappedWords = 2048;
constexpr Cycle kStoreLingers = 16;  // Waiting for another to the same sectors.

Route route_for(Space space, const InstructionCost& cost) {
  if (space == Space::Constant) return Route::Constant;
  if (space == Space::Texture) return Route::Texture;
  return space == Space::Local ? Route::Local : cost.route;
}

bool starts_line(const Transactions& transactions, unsigned at) {
  return at == 0 || transactions[at].address / kLineBytes != transactions[at - 1].address / kLineBytes;
}

// Wide words go a line's worth of lanes at a time, and each such group reads for itself.
unsigned groups_among(LaneMask lanes, unsigned bytes) {
  std::uint64_t groups = 0;
  for (const unsigned lane : lanes) groups |= 1ULL << (lane * bytes / kLineBytes % 64);
  return std::popcount(groups);
}

// The L1 looks up a few lines in each cycle, and its data is banked as shared memory is: two transactions
// that lie at the same place in their lines take turns.
double first_level_cycles(const Access& access, const Preset& preset) {
  const MemorySpec& memory = preset.memory;
  const std::uint32_t bytes_per_cycle = std::max(memory.l1.bytes_per_cycle, memory.port_bytes_per_cycle);
  std::array<std::uint8_t, kLineBytes / 4> turns{};
  unsigned lines = 0, worst = 1;
  for (unsigned at = 0; at < access.transactions.size(); ++at) {
    lines += starts_line(access.transactions, at);
    const Address first = access.footprint.address[access.transactions[at].lanes.lowest()];
    std::uint8_t& taken = turns[first % kLineBytes / 4];
    taken +=
        access.footprint.bytes > 4 ? groups_among(access.transactions[at].lanes, access.footprint.bytes) : 1;
    worst = std::max<unsigned>(worst, taken);
  }
  // Lanes that want the same wide word still get a copy each.
  const std::uint32_t bytes = access.footprint.active.count() * access.footprint.bytes;
  return std::max<double>({static_cast<double>(worst),
                           static_cast<double>(divide_up(lines, memory.lines_per_cycle)),
                           static_cast<double>(bytes) / bytes_per_cycle});
}

// 0 where the store is too scattered to merge with another.
std::uint32_t digest_of_store(const Transactions& transactions, unsigned most_lines) {
  Digest digest;
  unsigned lines = 0;
  for (unsigned at = 0; at < transactions.size() && lines <= most_lines; ++at) {
    lines += starts_line(transactions, at);
    digest.add(transactions[at].address);
  }
  return lines <= most_lines ? static_cast<std::uint32_t>(digest.value()) | 1 : 0;
}

}  // namespace

// The unit takes a pass in each cycle, but a scheduler's path to it only two for each instruction's time.
inline Cycle Multiprocessor::book_passes(const Surroundings& around, Ticks passes, Cycle now) {
  constexpr Ticks kWithInstruction = 2 * kTicksPerCycle;
  const Cycle wait = load_store_.book(now, passes);
  around.path->book(now, (std::max(passes, kWithInstruction) - kWithInstruction) * path_cycles_ / 2);
  return std::max(wait + path_cycles_, around.path->free_at() - now) - path_cycles_;
}

// Returns the cycles for which the access queues within the multiprocessor.
inline Cycle Multiprocessor::book_first_level(const Surroundings& around, const Issue& issue,
                                              const Access& access, Cycle now) {
  const Preset& preset = around.plan.preset();
  // A bulk copy passes the L1 by, and any other copy takes its passes as it is written.
  if (access.issuer || issue.instruction->semantics.async == ptx::Async::Read) return 0;
  if (access.space == Space::Constant) {
    if (around.costs.at[issue.pc].folded) return 0;
    const std::uint32_t bytes = access.passes * std::max(access.footprint.bytes, 4U);
    return constant_.book(now, kTicksPerCycle * bytes / std::max(preset.memory.constant.bytes_per_cycle, 1U));
  }
  if (access.space == Space::Texture) {
    // The unit serves four lanes in a cycle, and blends their corners as it goes.
    const unsigned quads =
        std::max<unsigned>(preset.multiprocessor.warp_width / 4, access.transactions.size() / 2);
    return texture_.book(now, &access == issue.accesses.data() ? kTicksPerCycle * quads : 0);
  }
  return book_passes(around, ticks_of(first_level_cycles(access, preset)), now);
}

// Of the lanes that try to swap one word, in this warp or another, one succeeds in each turn of the loop.
[[gnu::noinline]] Wait Multiprocessor::swap_in_loop(Surroundings& around, const Issue& issue,
                                                    const Access& access, std::uint32_t slot, Cycle now) {
  const Preset& preset = around.plan.preset();
  const std::uint32_t turn = preset.latency.swap_loop;
  swapped_words_.resize(kSwappedWords);
  Cycle wait = 0;
  for (const unsigned lane : access.footprint.active) {
    const Address word =
        access.footprint.address[lane] / access.footprint.bytes + spread(slot, kSwappedWords);
    wait = std::max(wait, swapped_words_[word % kSwappedWords].book(now, kTicksPerCycle * turn));
  }
  around.retries = divide_up(wait, turn);
  const unsigned passes = bank_passes(access.footprint, preset.banks, AccessKind::Load);
  wait = std::max(wait, load_store_.book(now, kTicksPerCycle * (passes + around.retries)));
  return around.held = {now + wait, issue.pc, Stall::SharedMemory, Level::Shared};
}

Wait Multiprocessor::access_shared(Surroundings& around, const Issue& issue, const Access& access,
                                   std::uint32_t slot, Cycle now) {
  const Preset& preset = around.plan.preset();
  const InstructionCost& cost = around.costs.at[issue.pc];
  if (cost.swaps_in_loop) return swap_in_loop(around, issue, access, slot, now);
  const unsigned passes = cost.counts_lanes || cost.merges_lanes
                              ? bank_passes(access.footprint, preset.banks, AccessKind::Load)
                              : access.passes;
  const Ticks service = kTicksPerCycle * passes * preset.banks.cycles_per_pass;
  const Cycle wait =
      access.issuer || cost.is_async ? load_store_.book(now, service) : book_passes(around, service, now);
  Cycle latency = access.kind == AccessKind::Atomic ? preset.latency.shared_atomic : preset.latency.shared;
  if (access.owner != nullptr) latency = preset.latency.remote;
  return {now + wait + latency, issue.pc, Stall::SharedMemory, Level::Shared};
}

[[gnu::noinline]] Wait Multiprocessor::access_memory(Surroundings& around, const Issue& issue,
                                                     const Access& access, std::uint32_t slot, Cycle now) {
  const Preset& preset = around.plan.preset();
  const InstructionCost& cost = around.costs.at[issue.pc];
  const Cycle wait = book_first_level(around, issue, access, now);
  MemorySystem::Sender sender{number_, route_for(access.space, cost), now};
  WarpTiming& warp = warps_[index_of(slot, issue.warp)];
  if (access.kind == AccessKind::Store && preset.memory.merged_store_lines != 0) {
    const std::uint32_t sectors = digest_of_store(access.transactions, preset.memory.merged_store_lines);
    sender.merges = std::exchange(warp.stored, sectors) == sectors && sectors != 0 && now < warp.merges_until;
    warp.merges_until = now + kStoreLingers;
  }
  sender.adds_floats = ptx::is_float(issue.instruction->type);
  Wait result{now, issue.pc, Stall::Memory};
  for (unsigned at = 0; at < access.transactions.size(); ++at) {
    const Transaction& transaction = access.transactions[at];
    Trip& trip = around.trips.emplace_back(Trip{transaction.address, transaction.bytes, transaction.lanes});
    sender.starts_line = starts_line(access.transactions, at);
    if (access.kind == AccessKind::Load) {
      around.memory.load(sender, trip);
      // What comes in the same burst as this request's last miss is no hit.
      const Trip& before = around.trips[around.trips.size() - (at > 0 ? 2 : 1)];
      if (before.served_by == Level::Dram && (before.address ^ trip.address) < preset.dram.burst_bytes) {
        trip.served_by = before.served_by;
        trip.missed = before.missed;
      }
    } else {
      sender.leaves_gaps = transaction.lanes.count() * access.footprint.bytes < transaction.bytes;
      // Lanes at different addresses of one transaction are served together.
      const bool take_turns = access.passes > 1 && !cost.merges_lanes;
      const unsigned turns = take_turns ? longest_queue(access.footprint, transaction.lanes) : 1;
      const Cycle accepted = access.kind == AccessKind::Store ? around.memory.store(sender, trip)
                                                              : around.memory.update(sender, trip, turns);
      if (const Cycle until = std::max(accepted, now + wait); until > warp.accepted.until)
        warp.accepted = {until, issue.pc};
      warp.stores_done = std::max(warp.stores_done, trip.done);
    }
    trip.done += wait;
    if (access.space == Space::Texture) trip.done += preset.latency.texture;
    result.until = std::max(result.until, trip.done);
    result.level = std::max(result.level, trip.served_by);
  }
  return result;
}

}  // namespace warpwalk
