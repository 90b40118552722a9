// The parts of the executor in which threads wait for each other: barriers, and exchanges within a warp.
#include <utility>

#include "core/exec/executor.h"
#include "core/exec/paths.h"

namespace warpwalk {

void Executor::arrive_at_barrier(const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  Warp& warp = *context_.warp;
  const auto operand = [&](unsigned at) {
    return context_.row<std::uint32_t>(step.rows[instruction.result_count + at])[context_.lanes.lowest()];
  };
  const unsigned number = operand(0) % Block::kBarriers;
  BarrierState& barrier = context_.block->barriers[number];
  if (instruction.result_count > 0)
    barrier.votes += (context_.read_predicate(instruction.operands[2]) & context_.lanes).count();
  else if (instruction.operands.size() == 2)
    barrier.expected = operand(1);
  // A stated count is of whole warps.
  barrier.arrived +=
      barrier.expected != 0 && context_.lanes == warp.alive ? context_.width : context_.lanes.count();

  if (instruction.operands.size() == 2 && instruction.has("arrive")) {
    ++warp.paths[warp.current].pc;
  } else {
    keep_only(warp, context_.lanes);
    warp.paths[warp.current].state = Path::State::AtBarrier;
    warp.paths[warp.current].barrier = number;
  }
  release_barrier_if_full(number);
  settle(warp);
}

void Executor::release_barrier_if_full(unsigned barrier) {
  Block& block = *context_.block;
  const BarrierState state = block.barriers[barrier];
  if (state.arrived < (state.expected != 0 ? state.expected : block.threads_alive)) return;
  block.barriers[barrier] = {};
  released_ = true;
  ++context_.device.changes;
  const std::uint32_t own_warp = context_.warp_index;
  for (std::uint32_t index = 0; index < block.warps.size(); ++index) {
    for (Path& path : block.warps[index].paths) {
      if (path.state != Path::State::AtBarrier || path.barrier != barrier) continue;
      path.state = Path::State::Running;
      const ptx::Instruction& instruction = *steps_[path.pc++].instruction;
      if (instruction.result_count == 0) continue;
      LaneValues answer;
      answer.fill(instruction.has("popc") ? state.votes
                  : instruction.has("or") ? state.votes > 0
                                          : state.votes == state.arrived);
      context_.enter(block, index, path.frame);
      context_.lanes = path.lanes;
      context_.write(instruction.operands[0], answer);
    }
    settle(block.warps[index]);
  }
  context_.enter(block, own_warp, {});
}

// Adds the values and masks of the context's lanes to the exchange, and returns every lane that they name.
LaneMask Executor::bring_to_exchange(const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const ptx::Operand& mask = instruction.operands.back();
  const bool is_wide = mask.bank == ptx::Bank::Wide || (mask.is_literal() && mask.value >> 32 != 0);
  const bool has_mask = instruction.form->operands.ends_with('m');
  LaneValues values, masks;
  context_.read(instruction.sources()[0], values);
  if (has_mask) context_.read(mask, masks);
  LaneMask named;
  for (const unsigned lane : context_.lanes) {
    // CUDA's masks have 32 bits, and stand for both halves of a wider warp. No mask means whoever is active.
    const std::uint64_t bits = !has_mask || masks[lane] == 0 ? context_.lanes.bits
                               : is_wide                     ? masks[lane]
                                                             : masks[lane] << 32 | masks[lane];
    context_.exchange.value[lane] = values[lane];
    context_.exchange.mask[lane] = {bits};
    named.bits |= bits;
  }
  return named & context_.warp->alive;
}

void Executor::take_from_exchange(const Step& step) {
  step.run(context_, step);
  issue_.members |= context_.lanes;
  if (step.instruction->is("bar.warp")) issue_.synchronised |= context_.lanes;
}

void Executor::arrive_at_exchange(const Step& step) {
  Warp& warp = *context_.warp;
  const LaneMask named = bring_to_exchange(step);
  for (const unsigned lane : context_.lanes)
    if (!context_.exchange.mask[lane].has(lane))
      context_.report(step, lane,
                      {.kind = Fault::Kind::OutsideMask,
                       .value = (context_.exchange.mask[lane] & LaneMask::first(context_.width)).bits});
  if (independent_threads_ && (named - context_.lanes).any()) {
    keep_only(warp, context_.lanes);
    warp.paths[warp.current].state = Path::State::AtExchange;
    warp.paths[warp.current].awaited = named | context_.lanes;
    finish_ready_exchanges();
  } else {
    context_.exchange.present = context_.lanes;
    take_from_exchange(step);
    ++warp.paths[warp.current].pc;
  }
  if (issue_.members.any() && step.instruction->form->name.starts_with("shfl"))
    issue_.source_lanes = context_.source_lanes;
  settle(warp);
}

// Paths may meet at different instructions of the same kind, as after the two sides of an `if`.
void Executor::finish_ready_exchanges() {
  const std::vector<Path>& paths = context_.warp->paths;
  for (const Path& first : paths) {
    if (first.state != Path::State::AtExchange) continue;
    LaneMask awaited = first.awaited, members;
    for (bool grew = true; std::exchange(grew, false);)
      for (const Path& path : paths) {
        const bool belongs = path.state == Path::State::AtExchange &&
                             (path.lanes & (awaited - members)).any() &&
                             steps_[path.pc].run == steps_[first.pc].run;
        if (!belongs) continue;
        members |= path.lanes;
        awaited |= path.awaited;
        grew = true;
      }
    if (((awaited & context_.warp->alive) - members).none()) finish_exchange(members);
  }
}

void Executor::finish_exchange(LaneMask members) {
  context_.exchange.present = members;
  const auto for_each_member = [&](auto visit) {
    for (Path& path : context_.warp->paths) {
      if (path.state != Path::State::AtExchange || (path.lanes & members).none()) continue;
      context_.enter(*context_.block, context_.warp_index, path.frame);
      context_.lanes = path.lanes;
      visit(path, steps_[path.pc]);
    }
  };
  for_each_member([&](Path& /*path*/, const Step& step) { bring_to_exchange(step); });
  for_each_member([&](Path& path, const Step& step) {
    take_from_exchange(step);
    path.state = Path::State::Running;
    ++path.pc;
  });
}

}  // namespace warpwalk
