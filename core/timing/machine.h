// The cycle model: a chip part of the way through a launch. Copying it is taking a checkpoint.
#pragma once

#include <memory>
#include <vector>

#include "core/exec/device.h"
#include "core/exec/launch.h"
#include "core/exec/observer.h"
#include "core/timing/cache.h"

namespace warpwalk {

// What a warp did in the cycle that has just passed, and why.
struct WarpStatus {
  Stall stall = Stall::None;
  std::uint32_t scheduler = 0;
  ptx::Pc pc = ptx::kNoPc;        // The instruction that it issued, or waits to issue.
  ptx::Pc waits_on = ptx::kNoPc;  // For Memory, SharedMemory and Result: the instruction whose result is due.
  Level level = Level::Register;  // For Memory: where the slowest part comes from.
  Cycle until = kNever;           // When the wait ends, if that is known.
};

struct Chip;
class Packing;
class Unpacking;

class Machine {
 public:
  explicit Machine(std::shared_ptr<const Plan> plan);

  // Runs the cycles before `until`, skipping idle ones, or to the end of the launch if that comes first.
  // It also pauses once it has issued about `instructions`. Observers are passed in, never stored.
  void advance(Device& device, Cycle until, const Audience& audience, std::uint64_t instructions = ~0ULL);

  // The number of cycles that have passed. Events of the latest carry now() - 1.
  [[nodiscard]] Cycle now() const;
  // No event happens before this cycle.
  [[nodiscard]] Cycle next_event() const;

  // Each multiprocessor has Occupancy::blocks_per_multiprocessor slots. Null where a slot is empty.
  [[nodiscard]] const Block* block_in(std::uint32_t multiprocessor, std::uint32_t slot) const;
  [[nodiscard]] std::vector<const Block*> resident() const;
  [[nodiscard]] WarpStatus status_of(std::uint32_t multiprocessor, std::uint32_t slot,
                                     std::uint32_t warp) const;
  // When the register gets its value; not after now() if it has it.
  [[nodiscard]] Cycle ready_at(std::uint32_t multiprocessor, std::uint32_t slot, std::uint32_t warp,
                               const ptx::Operand& operand) const;
  // The cache of this level that serves the multiprocessor; null if there is none.
  [[nodiscard]] const Cache* cache(Level level, std::uint32_t multiprocessor) const;
  // Resident warps over warp slots, averaged over the time in which multiprocessors had work.
  [[nodiscard]] double achieved_occupancy() const;
  [[nodiscard]] std::uint64_t dram_read_bytes() const;
  [[nodiscard]] std::uint64_t dram_write_bytes() const;

  // Hands over the blocks and scoreboards, to be kept in less memory. Until they are given back, the machine
  // can only be copied and asked for now() and bytes_held().
  void pack(Packing& packing);
  // `spare` is null, or a machine of the same launch that gives up its storage and is then of no more use.
  void unpack(Unpacking& unpacking, Machine* spare);

  void add_to(Digest& digest) const;
  [[nodiscard]] std::uint64_t bytes_held() const;

  Machine(const Machine& other);
  Machine(Machine&& other) noexcept;
  Machine& operator=(Machine other) noexcept;
  ~Machine();

 private:
  std::unique_ptr<Chip> chip_;
};

}  // namespace warpwalk
