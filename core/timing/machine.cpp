#include "core/timing/machine.h"

#include "core/base/cancel.h"
#include "core/exec/ending.h"
#include "core/timing/multiprocessor.h"

namespace warpwalk {

struct Chip : Residents {
  explicit Chip(std::shared_ptr<const Plan> launch)
      : plan(std::move(launch)),
        costs(std::make_shared<Costs>(*plan)),
        prefetch_table(std::make_shared<PrefetchTable>(*plan, *costs)),
        memory(*plan),
        placement(*plan),
        wakes(plan->preset().multiprocessors, kNever),
        due(wakes.size()),
        turn_of(wakes.size()) {
    for (const std::uint32_t number : plan->topology.fill_order) {
      turn_of[number] = multiprocessors.size();
      multiprocessors.emplace_back(*plan, number);
    }
  }

  [[nodiscard]] const Multiprocessor& numbered(std::uint32_t number) const {
    return multiprocessors[turn_of[number]];
  }

  [[nodiscard]] bool can_dispatch(const Device& device) const {
    return placement.has_room(device.blocks_started);
  }

  void dispatch(Surroundings& around) {
    while (dispatcher.free_at() <= now && can_dispatch(around.device))
      for (std::uint32_t rank = 0; rank < plan->clusters.blocks(); ++rank) {
        const std::uint32_t turn = turn_of[placement.take(around.device.blocks_started)];
        multiprocessors[turn].place_block(around, now);
        wakes[turn] = now;
        used = std::max(used, turn + 1);
        dispatcher.book(now, ticks_of(1 / plan->preset().dispatch.blocks_per_cycle));
      }
  }

  Block* find(std::uint64_t number) override {
    const std::optional<std::uint32_t> home = placement.home_of(number);
    return home ? multiprocessors[turn_of[*home]].edit_block(number) : nullptr;
  }

  void run_cycle(Surroundings& around) {
    dispatch(around);
    std::size_t count = 0;
    for (std::uint32_t number = 0; number < used; ++number) {
      due[count] = number;
      count += wakes[number] <= now;
    }
    for (std::size_t at = 0; at < count; ++at) {
      // Each of these hints needs what the one before has loaded.
      if (at + 3 < count) multiprocessors[due[at + 3]].prefetch_schedulers();
      if (at + 2 < count) multiprocessors[due[at + 2]].prefetch_warps(now);
      if (at + 1 < count) multiprocessors[due[at + 1]].prefetch_operands(*costs, *prefetch_table, now);
      wakes[due[at]] = multiprocessors[due[at]].tick(around, now);
    }
    next_event = kNever;
    for (std::size_t number = 0; number < used; ++number) next_event = std::min(next_event, wakes[number]);
    ++now;
    if (can_dispatch(around.device)) next_event = std::min(next_event, std::max(now, dispatcher.free_at()));
  }

  // A result that arrived by this cycle can no longer hold up anything, not even as a guard.
  [[nodiscard]] Cycle forgotten_until() const {
    return now - std::min<Cycle>(now, plan->preset().latency.condition);
  }

  // The first resident block that is not stuck; null if there is none.
  [[nodiscard]] const Block* moving_block(const Device& device) const {
    for (const Multiprocessor& multiprocessor : multiprocessors)
      for (std::uint32_t slot = 0; slot < plan->occupancy.blocks_per_multiprocessor; ++slot)
        if (const Block* block = multiprocessor.block_in(slot);
            block != nullptr && (block->finished() || !is_stuck(*block, device)))
          return block;
    return nullptr;
  }

  void check_progress(Device& device) const {
    const Block* moving = moving_block(device);
    if (next_event == kNever || (moving == nullptr && !can_dispatch(device))) device.ending = Ending::Stuck;
    check_instruction_limit(*plan, device, moving);
  }

  std::shared_ptr<const Plan> plan;
  std::shared_ptr<const Costs> costs;
  std::shared_ptr<const PrefetchTable> prefetch_table;
  MemorySystem memory;
  Placement placement;
  PhaseTimes phases;
  std::vector<Multiprocessor> multiprocessors;  // In the order in which they are filled.
  std::vector<Cycle> wakes;
  std::vector<std::uint32_t> due;      // Room for the numbers of those that wake in one cycle.
  std::vector<std::uint32_t> turn_of;  // Each multiprocessor's place in that order, by its number.
  Pipe dispatcher;
  std::uint32_t used = 0;  // Only the first few have ever had a block when the grid is small.
  Cycle now = 0, next_event = 0;
  std::uint64_t next_progress_check = 0;
};

Machine::Machine(std::shared_ptr<const Plan> plan) : chip_(std::make_unique<Chip>(std::move(plan))) {}
Machine::Machine(const Machine& other) : chip_(std::make_unique<Chip>(*other.chip_)) {}
Machine::Machine(Machine&& other) noexcept = default;
Machine::~Machine() = default;

Machine& Machine::operator=(Machine other) noexcept {
  chip_ = std::move(other.chip_);
  return *this;
}

void Machine::advance(Device& device, Cycle until, const Audience& audience, std::uint64_t instructions) {
  constexpr std::uint64_t kInstructionsBetweenChecks = 1024;
  Chip& chip = *chip_;
  Surroundings around{
      *chip.plan,  *chip.costs,    device,      audience,
      chip.memory, chip.placement, chip.phases, Executor(*chip.plan, device, audience, Recording::Costs)};
  around.executor.reach_blocks_through(chip);
  for (const std::uint64_t start = device.instructions;
       device.ending == Ending::Running && device.instructions - start < instructions;) {
    if (chip.next_event >= until) {
      chip.now = std::max(chip.now, until);
      return;
    }
    chip.now = chip.next_event;
    chip.run_cycle(around);
    if (device.ending != Ending::Running ||
        (chip.next_event != kNever && device.instructions < chip.next_progress_check))
      continue;
    chip.next_progress_check = device.instructions + kInstructionsBetweenChecks;
    chip.check_progress(device);
    let_others_work();
  }
}

Cycle Machine::now() const { return chip_->now; }
Cycle Machine::next_event() const { return chip_->next_event; }

const Block* Machine::block_in(std::uint32_t multiprocessor, std::uint32_t slot) const {
  return chip_->numbered(multiprocessor).block_in(slot);
}

std::vector<const Block*> Machine::resident() const {
  std::vector<const Block*> blocks;
  for (const Multiprocessor& multiprocessor : chip_->multiprocessors)
    for (std::uint32_t slot = 0; slot < chip_->plan->occupancy.blocks_per_multiprocessor; ++slot)
      if (const Block* block = multiprocessor.block_in(slot)) blocks.push_back(block);
  return blocks;
}

WarpStatus Machine::status_of(std::uint32_t multiprocessor, std::uint32_t slot, std::uint32_t warp) const {
  return chip_->numbered(multiprocessor).status_of(*chip_->costs, slot, warp, chip_->now - 1);
}

Cycle Machine::ready_at(std::uint32_t multiprocessor, std::uint32_t slot, std::uint32_t warp,
                        const ptx::Operand& operand) const {
  return chip_->numbered(multiprocessor).ready_at(*chip_->costs, slot, warp, operand);
}

const Cache* Machine::cache(Level level, std::uint32_t multiprocessor) const {
  return chip_->memory.cache(level, multiprocessor);
}

double Machine::achieved_occupancy() const {
  double busy_cycles = 0, warp_cycles = 0;
  for (const Multiprocessor& multiprocessor : chip_->multiprocessors) {
    const Multiprocessor::Residency residency = multiprocessor.residency(chip_->now);
    busy_cycles += static_cast<double>(residency.busy_cycles);
    warp_cycles += static_cast<double>(residency.warp_cycles);
  }
  return busy_cycles == 0 ? 0 : warp_cycles / busy_cycles / chip_->plan->preset().occupancy.warp_slots;
}

std::uint64_t Machine::dram_read_bytes() const { return chip_->memory.dram_read_bytes(); }
std::uint64_t Machine::dram_write_bytes() const { return chip_->memory.dram_write_bytes(); }

void Machine::pack(Packing& packing) {
  for (Multiprocessor& multiprocessor : chip_->multiprocessors)
    multiprocessor.pack(packing, chip_->forgotten_until());
}

void Machine::unpack(Unpacking& unpacking, Machine* spare) {
  for (std::size_t number = 0; number < chip_->multiprocessors.size(); ++number)
    chip_->multiprocessors[number].unpack(
        unpacking, spare != nullptr ? &spare->chip_->multiprocessors[number] : nullptr);
}

void Machine::add_to(Digest& digest) const {
  digest.add_all(std::array{chip_->now, chip_->next_event, chip_->dispatcher.busy_until});
  chip_->memory.add_to(digest);
  for (const Multiprocessor& multiprocessor : chip_->multiprocessors)
    multiprocessor.add_to(digest, chip_->forgotten_until());
}

std::uint64_t Machine::bytes_held() const {
  std::uint64_t bytes = chip_->memory.bytes_held();
  for (const Multiprocessor& multiprocessor : chip_->multiprocessors) bytes += multiprocessor.bytes_held();
  return bytes;
}

}  // namespace warpwalk
