#include "core/session/probe.h"

#include "core/exec/operands.h"

namespace warpwalk {

const Probe::Issued* Probe::at(Cycle cycle) const {
  const auto found = issued_.find(cycle);
  return found == issued_.end() ? nullptr : &found->second;
}

void Probe::read(const Block& block, const CallFrame& frame, std::span<const ptx::Operand> operands,
                 std::size_t first) {
  for (std::size_t i = 0; i < operands.size(); ++i)
    if (operands[i].bank != ptx::Bank::None)
      for (const unsigned lane : block.warps[seat_.warp].present)
        values_[first + i][lane] = read_operand(*plan_, block, seat_.warp, frame, operands[i], lane);
}

void Probe::before_issue(const Block& block, std::uint32_t warp) {
  if (warp != seat_.warp || seating_.seat_of(block, warp) != seat_) return;
  const Path& path = block.warps[warp].path();
  const ptx::Instruction& instruction = plan_->program().instructions[path.pc];
  const Warp& state = block.warps[warp];
  static_cast<WarpHeader&>(before_) = state;
  before_.paths = state.paths;
  values_.assign(instruction.operands.size(), {});
  read(block, path.frame, instruction.sources(), instruction.result_count);
}

void Probe::on_issue(const Issue& issue) {
  constexpr std::size_t kMostKept = 1024;
  if (issue.warp != seat_.warp || seating_.seat_of(*issue.block, issue.warp) != seat_) return;
  const IssueTiming& timing = *issue.timing;
  values_.resize(issue.instruction->operands.size());
  read(*issue.block, issue.frame, issue.instruction->results(), 0);
  if (const Issued* earlier = at(timing.now)) before_ = earlier->instruction->before;
  auto record =
      std::make_shared<const IssueRecord>(IssueRecord{timing.now,
                                                      timing.done,
                                                      issue.block->number,
                                                      issue.pc,
                                                      issue.block->warps[issue.warp].present,
                                                      issue.active,
                                                      issue.enabled,
                                                      std::move(values_),
                                                      {issue.accesses.begin(), issue.accesses.end()},
                                                      {timing.trips.begin(), timing.trips.end()},
                                                      {issue.source_lanes.begin(), issue.source_lanes.end()},
                                                      std::move(before_)});
  values_.clear();
  if (issued_.size() >= kMostKept) {
    const bool nearer_the_end = timing.now > (issued_.begin()->first + issued_.rbegin()->first) / 2;
    issued_.erase(nearer_the_end ? issued_.begin() : std::prev(issued_.end()));
  }
  Issued& entry = issued_[timing.now];
  if (!issue.accesses.empty() && issue.accesses.front().footprint.active.any()) entry.access = record;
  if (timing.slots > 0 || !entry.instruction) entry.instruction = std::move(record);
}

}  // namespace warpwalk
