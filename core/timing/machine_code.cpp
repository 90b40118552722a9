#include "core/timing/machine_code.h"

#include <algorithm>

namespace warpwalk {
namespace {

using ptx::Instruction;
using ptx::Kind;
using ptx::Pc;

constexpr Pc kFurthestSought = 2048;  // Keeps the work linear.
// Before the first instruction: the stack pointer, the descriptor of global memory, the base of shared
// memory.
constexpr std::uint16_t kOpeningSlots = 2, kSharedOpeningSlots = 3;
// The return address, the state of divergence and a few values; each is a store and later a load.
constexpr std::uint16_t kSavedInRecursion = 5;

bool writes(const Instruction& instruction, const ptx::Operand& value) {
  return std::ranges::count(instruction.results(), value.id, &ptx::Operand::id) != 0;
}

// Whether an earlier division had the same divisor, or a loop around this one leaves it unchanged.
bool knows_divisor(std::span<const Instruction> code, Pc pc) {
  const ptx::Operand& divisor = code[pc].operands.back();
  Pc since = pc;
  for (; since > 0 && pc - since < kFurthestSought && !writes(code[since - 1], divisor); --since)
    if (const Instruction& earlier = code[since - 1]; earlier.semantics.divides &&
                                                      earlier.operands.back().is_register() &&
                                                      earlier.operands.back().id == divisor.id)
      return true;
  for (Pc at = pc; at < code.size() && at - pc < kFurthestSought && !writes(code[at], divisor); ++at)
    if (code[at].kind == Kind::Branch && code[at].target <= pc) return code[at].target >= since;
  return false;
}

// Functions are numbered as they are first called, so a cycle of calls has one that leads back.
bool recurses(const ptx::CallSite& site) {
  return site.caller != 0 && site.callee.value_or(0) <= site.caller;
}

void adjust_branch(const Plan& plan, Pc pc, InstructionCost& cost) {
  const std::vector<Instruction>& code = plan.program().instructions;
  const Instruction& branch = code[pc];
  if (branch.predicated) {
    // These are issued only if the whole warp jumps: the machine code goes through them with every lane off.
    cost.folded = !branch.is_guarded();
    cost.slots = std::count_if(
        code.begin() + pc + 1, code.begin() + branch.target,
        [](const Instruction& skipped) { return !skipped.folded && skipped.kind != Kind::Branch; });
    cost.skipped_accesses =
        std::count_if(code.begin() + pc + 1, code.begin() + branch.target, [](const Instruction& skipped) {
          return !skipped.folded && skipped.is_access() && !skipped.semantics.is_parameter;
        });
  } else if (plan.preset().multiprocessor.independent_thread_scheduling && !branch.uniform &&
             branch.target > pc && !branch.exits_early) {
    cost.slots += 2;  // To set up the join, and to wait at it.
  }
}

void adjust_atomic(const Instruction& atomic, const Preset& preset, InstructionCost& cost) {
  const ptx::Semantics& semantics = atomic.semantics;
  const bool is_word = !ptx::is_float(atomic.type) && ptx::bytes_of(atomic.type) == 4;
  const ptx::Operand& amount = atomic.operands.back();
  cost.swaps_in_loop =
      preset.latency.swap_loop != 0 && !is_word && !semantics.exchanges && !semantics.compares;
  if (!preset.memory.merges_uniform_atomics) return;
  cost.merges_lanes = atomic.uniform && !ptx::is_float(atomic.type) && !semantics.exchanges &&
                      !semantics.compares && !semantics.wraps;
  cost.counts_lanes = preset.banks.counts_increments && is_word && semantics.adds && atomic.result_unused &&
                      amount.is_literal() && amount.value == 1;
  // A vote, a leader and a sum; and to hand the old value round, a count and a shuffle.
  if (cost.merges_lanes) cost.slots += atomic.result_unused ? 5 : 10;
}

}  // namespace

Cost cost_in_place(const Plan& plan, Pc pc) {
  const ptx::Program& program = plan.program();
  const Instruction& instruction = program.instructions[pc];
  Cost cost = plan.launch.kernel->steps->at[pc].cost;
  if (instruction.semantics.divides && ptx::bytes_of(instruction.type) <= 4 &&
      instruction.operands.back().is_register() && knows_divisor(program.instructions, pc)) {
    if (ptx::is_float(instruction.type)) {
      cost.special = std::min<std::uint16_t>(cost.special, 1);
    } else {
      cost.slots = ptx::is_signed(instruction.type) ? 13 : 8;
      cost.chain = cost.slots + 3;
      cost.special = 0;
    }
  }
  if (instruction.semantics.divides && !ptx::is_float(instruction.type) &&
      ptx::bytes_of(instruction.type) == 8 && instruction.operands.back().is_register())
    cost = {ptx::Unit::Int, 70, 72, 3, 0, 2, true};  // A subroutine.
  return cost;
}

void adjust_for_machine_code(const Plan& plan, Pc pc, InstructionCost& cost) {
  const ptx::Program& program = plan.program();
  const Instruction& instruction = program.instructions[pc];
  const Latencies& latency = plan.preset().latency;
  cost.predicated = instruction.predicated;
  if (std::all_of(program.instructions.begin(), program.instructions.begin() + pc,
                  [](const Instruction& earlier) { return earlier.folded; }))
    cost.slots += kOpeningSlots + (program.shared.empty() ? 0 : kSharedOpeningSlots);
  if (instruction.kind == Kind::Branch) adjust_branch(plan, pc, cost);
  if (instruction.kind == Kind::Atomic) adjust_atomic(instruction, plan.preset(), cost);
  if (instruction.kind == Kind::Return && pc >= program.functions[0].end) cost.holds = 3 * latency.branch;
  if (instruction.kind != Kind::Call) return;
  cost.slots += 2;  // For the return address.
  cost.holds = latency.branch + 2 * latency.alu;
  if (!recurses(program.calls[instruction.table_index])) return;
  cost.saved_registers = kSavedInRecursion;
  cost.slots += 2 * kSavedInRecursion + 4;
  cost.holds += 2 * kSavedInRecursion * latency.alu + plan.preset().memory.l1.latency;
}

}  // namespace warpwalk
