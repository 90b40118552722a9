#include "core/timing/costs.h"

#include "core/timing/machine_code.h"

namespace warpwalk {
namespace {

using ptx::Unit;

// A tensor unit is costed as this many lanes of the instructions that feed it.
constexpr std::uint32_t kLanesPerTensorUnit = 32;
constexpr std::uint32_t kSlotsInPage = 128;
constexpr double kIntegerShareOfRoutine = 0.6;  // The rest of a division is products.

// The cycles for which one warp instruction occupies a scheduler's share of these lanes.
double cycles_on(const MultiprocessorSpec& spec, std::uint32_t lanes) {
  return static_cast<double>(spec.warp_width) * spec.schedulers / (lanes != 0 ? lanes : spec.fp32_lanes);
}

double cycles_on(const MultiprocessorSpec& spec, Unit unit) {
  switch (unit) {
    case Unit::Int:
      return cycles_on(spec, spec.int_lanes);
    case Unit::Fp32:
      return cycles_on(spec, spec.fp32_lanes);
    case Unit::Fp64:
      return cycles_on(spec, spec.fp64_lanes);
    case Unit::Special:
      return cycles_on(spec, spec.special_lanes);
    case Unit::Tensor:
      return cycles_on(spec, spec.tensor_units * kLanesPerTensorUnit);
    case Unit::LoadStore:
    case Unit::Texture:
      return cycles_on(spec, spec.load_store_lanes);
    case Unit::Control:
      break;
  }
  return 0;
}

double cycles_occupied(const Cost& cost, const ptx::Instruction& instruction,
                       const MultiprocessorSpec& spec) {
  const double cycles = cost.slots * cost.turns * cycles_on(spec, cost.unit);
  if (cost.unit == Unit::Fp32 && cost.float_operations == 0)  // An integer product.
    return cost.slots * cycles_on(spec, Unit::Int);
  if (cost.unit != Unit::Int || !spec.separate_int_lanes) return cycles;
  // A compiler sends what a multiplier can do to the FP32 lanes whenever the integer ones are the busier.
  if (cost.slots > 2) return cycles * kIntegerShareOfRoutine;
  if (!instruction.semantics.suits_float_lanes) return cycles;
  return ptx::bytes_of(instruction.type) == 8 ? cycles / 2 : 0;
}

std::uint32_t latency_of(const Cost& cost, const ptx::Instruction& instruction, const Preset& preset) {
  const Latencies& latency = preset.latency;
  if (instruction.kind == ptx::Kind::Exchange && cost.unit == Unit::LoadStore) return latency.shuffle;
  const bool reads_index =
      instruction.semantics.is_move && instruction.operands.back().bank == ptx::Bank::Special;
  if (reads_index && !instruction.folded) return latency.index;
  const std::uint32_t each = cost.unit == Unit::Fp64      ? latency.fp64
                             : cost.unit == Unit::Special ? latency.special
                                                          : latency.alu;
  // The upper half of a wide sum waits for the lower.
  const bool carries = preset.multiprocessor.folds_instructions && instruction.semantics.suits_float_lanes &&
                       cost.unit == Unit::Int && ptx::bytes_of(instruction.type) == 8;
  return std::max<std::uint32_t>(cost.chain, carries ? 2 : 0) * each + cost.special * latency.special;
}

MemorySystem::Route route_of(const Step& step, const Preset& preset) {
  if (step.kind == ptx::Kind::Atomic || step.polls || step.instruction->semantics.skips_l1)
    return MemorySystem::Route::Coherent;
  // Chips without a cache for global memory came before the read-only path.
  return step.instruction->semantics.is_read_only && preset.memory.l2_caches_global &&
                 !preset.memory.l1_caches_global
             ? MemorySystem::Route::Texture
             : MemorySystem::Route::Global;
}

}  // namespace

Costs::Costs(const Plan& plan) : has_async_work(plan.program().has_async_work()) {
  const Preset& preset = plan.preset();
  const MultiprocessorSpec& spec = preset.multiprocessor;
  for (unsigned bank = 0; bank < ptx::kRegisterBanks; ++bank) {
    bank_start[bank] = entries_per_warp;
    for (const ptx::Function& function : plan.program().functions)
      entries_per_warp = std::max(entries_per_warp, bank_start[bank] + function.rows[bank]);
  }
  std::uint32_t slots = 0;
  for (const Step& step : plan.launch.kernel->steps->at) {
    const ptx::Instruction& instruction = *step.instruction;
    const Cost own = spec.folds_instructions ? cost_in_place(plan, at.size()) : step.cost;
    InstructionCost cost{
        .unit = instruction.semantics.is_parameter ? Unit::Int : own.unit,
        .folded = instruction.folded,
        .waits_for_stores = step.kind == ptx::Kind::Fence && !instruction.semantics.in_block_scope,
        .is_async = instruction.semantics.async != ptx::Async::None,
        .slots = own.slots,
        .page = slots / kSlotsInPage,
        .latency = latency_of(own, instruction, preset),
        .occupies = ticks_of(cycles_occupied(own, instruction, spec)),
        .occupies_special = ticks_of(own.special * cycles_on(spec, Unit::Special)),
        .route = route_of(step, preset)};
    if (spec.scalar_units > 0 && cost.unit == Unit::Int && instruction.uniform) {
      cost.unit = Unit::Control;
      cost.occupies = 0;
    }
    if (cost.unit == Unit::Int && !spec.separate_int_lanes) cost.unit = Unit::Fp32;
    if (spec.folds_instructions) adjust_for_machine_code(plan, at.size(), cost);
    if (own.branches) cost.holds = cost.latency - std::min(cost.latency, preset.latency.alu);
    if (!cost.folded && !(cost.predicated && step.kind == ptx::Kind::Branch)) slots += cost.slots;
    cost.issue = kTicksPerCycle * cost.slots * spec.issue_interval / spec.issue_width;
    if (instruction.is_guarded())
      cost.guard_delay = preset.latency.condition - std::min(preset.latency.condition, preset.latency.alu);
    cost.first_read = entries.size();
    ptx::for_each_read(instruction,
                       [&](const ptx::Operand& operand) { entries.push_back(entry_of(operand)); });
    if (step.kind == ptx::Kind::Call || step.kind == ptx::Kind::Return)
      for (std::uint32_t entry = 0; entry < entries_per_warp; ++entry) entries.push_back(entry);
    cost.first_write = entries.size();
    // What a copy reads, or a product gives, is waited for by its group and not by its registers.
    const bool in_background =
        instruction.semantics.async == ptx::Async::Read || instruction.semantics.async == ptx::Async::Product;
    if (!instruction.result_unused && !in_background)
      for (const ptx::Operand& result : instruction.results()) entries.push_back(entry_of(result));
    cost.end = entries.size();
    at.push_back(cost);
  }
}

}  // namespace warpwalk
