// Which earlier accesses a thread is sure to come after, whatever the schedule: through barriers, __syncwarp,
// and flags or locks that were released with a fence.
#pragma once

#include <map>
#include <unordered_map>

#include "core/exec/barrier_operands.h"
#include "core/exec/observer.h"

namespace warpwalk {

// A count of one block's synchronising events. It starts at 1.
using Stamp = std::uint32_t;
// A thread's number in the grid, where every block takes whole warps.
using ThreadId = std::uint32_t;

// For each flag or lock, how many of its releases have been seen. Sorted, and short.
using Knowledge = std::vector<std::pair<Address, std::uint32_t>>;

enum class Scope : std::uint8_t { Block, Device };

// When threads last met at a barrier that fenced shared memory, global memory, or at any barrier at all.
enum Fenced : std::uint8_t { kInShared, kInGlobal, kAtAll };
using Meetings = std::array<Stamp, 3>;

struct BlockOrder {
  struct WarpOrder {
    Meetings all_met{};
    std::vector<Stamp>
        seen;  // Of each warp, through barriers for part of the block; empty until it passes one.
    std::vector<Stamp> met;  // For each pair of lanes; empty until only part of the warp meets.
  };
  struct ThreadOrder {
    Stamp fenced = 0, fenced_device = 0;  // Its last fence, and the last for the whole device.
    Knowledge knows;
    Knowledge fenced_in;  // What it knew at its last fence for the device, or last acquiring read.
  };

  // The warps that have come to one barrier, where it may be for part of the block.
  struct Gathering {
    std::vector<Stamp> seen;
    std::vector<std::uint32_t> waiting;
    Knowledge knows;
  };

  ThreadId first_thread = 0;
  std::uint32_t threads = 0;
  Stamp now = 1;
  Meetings barrier{};
  std::map<unsigned, Gathering> gatherings;    // By the barrier's number.
  bool fenced = false, fenced_device = false;  // By any of its threads.
  std::vector<WarpOrder> warps;
  std::vector<ThreadOrder> by_thread;  // Empty until a thread fences or learns something.
  Knowledge knows;                     // What a barrier has passed on to all its threads.

  [[nodiscard]] bool holds(ThreadId thread) const { return thread - first_thread < threads; }
};

void keep_latest(std::vector<Stamp>& stamps, const std::vector<Stamp>& more);

class Ordering {
 public:
  explicit Ordering(const Plan& plan)
      : width_(plan.warp_width), block_threads_(plan.warps_per_block * plan.warp_width) {}

  void start(BlockOrder& order, const Block& block) const;
  static void pass_barrier(BlockOrder& order, Fences fences);
  // These two serve kernels with barriers for part of a block, which order only the warps that come to them.
  void arrive(BlockOrder& order, unsigned barrier, std::uint32_t warp, bool waits) const;
  void open_barrier(BlockOrder& order, unsigned barrier, const Block& block) const;
  // A shuffle or vote passes on what its lanes have learnt; only __syncwarp also orders their accesses.
  void exchange(BlockOrder& order, std::uint32_t warp, LaneMask members) const;
  void synchronise(BlockOrder& order, std::uint32_t warp, LaneMask members, LaneMask present,
                   Fences fences) const;
  void fence(BlockOrder& order, std::uint32_t thread, Scope scope) const;
  // Threads are numbered within their block. A location is any number that names one flag.
  void release(BlockOrder& order, std::uint32_t thread, Address location);
  void acquire(BlockOrder& order, std::uint32_t thread, Address location) const;
  // From now on the thread's plain reads too see what it has acquired.
  static void fence_in(BlockOrder& order, std::uint32_t thread);

  [[nodiscard]] bool has_flags() const {
    return !channels_->empty();
  }  // Without any, no block follows another.
  // The other thread's accesses before this stamp come before the thread's next, through barriers alone.
  [[nodiscard]] Stamp last_met(const BlockOrder& order, std::uint32_t thread, std::uint32_t other) const;
  [[nodiscard]] bool comes_after(const BlockOrder& order, std::uint32_t thread, ThreadId earlier, Stamp stamp,
                                 bool was_atomic, Fenced fenced) const {
    const std::uint32_t other = earlier - order.first_thread;
    if (other < order.threads &&
        (other == thread || stamp < order.barrier[fenced] || met_since(order, thread, other, stamp, fenced)))
      return true;
    return !channels_->empty() &&
           was_released(order, thread, earlier, stamp, was_atomic, &BlockOrder::ThreadOrder::knows);
  }
  // For an access of another block that the thread comes after: whether a fence or a barrier has followed the
  // flag that says so. Until then a plain read may be served an old value by the thread's own L1.
  [[nodiscard]] bool is_fenced_in(const BlockOrder& order, std::uint32_t thread, ThreadId earlier,
                                  Stamp stamp, bool was_atomic) const {
    return was_released(order, thread, earlier, stamp, was_atomic, &BlockOrder::ThreadOrder::fenced_in);
  }

 private:
  struct Cover {
    Stamp plain = 0, atomic = 0;  // Accesses of each sort with earlier stamps.
  };
  struct Release {
    std::uint32_t number;
    Cover in_block, in_device;  // For a thread of the same block, and for any other.
  };
  // The releases of one flag, by the thread, the warp or the block whose accesses they cover.
  struct Channel {
    std::uint32_t releases = 0;
    Knowledge passed_on;
    std::unordered_map<std::uint64_t, std::vector<Release>> by_owner;
  };

  [[nodiscard]] bool met_since(const BlockOrder& order, std::uint32_t thread, std::uint32_t other,
                               Stamp stamp, Fenced fenced) const {
    const BlockOrder::WarpOrder& warp = order.warps[thread / width_];
    if (!warp.seen.empty() && stamp < warp.seen[other / width_]) return true;
    if ((thread ^ other) >= width_) return false;  // Widths are powers of two.
    return stamp < warp.all_met[fenced] ||
           (!warp.met.empty() && stamp < warp.met[thread % width_ * width_ + other % width_]);
  }
  [[nodiscard]] std::array<std::uint64_t, 3> owners_of(ThreadId thread) const;
  [[nodiscard]] bool was_released(const BlockOrder& order, std::uint32_t thread, ThreadId earlier,
                                  Stamp stamp, bool was_atomic,
                                  Knowledge BlockOrder::ThreadOrder::* own) const;

  std::uint32_t width_, block_threads_;
  Cow<std::unordered_map<Address, Channel>> channels_;
};

}  // namespace warpwalk
