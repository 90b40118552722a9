#include "core/exec/launch.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/exec/context.h"
#include "core/exec/requirements.h"
#include "core/ptx/address_map.h"
#include "core/ptx/decode.h"

namespace warpwalk {
namespace {

// A variable's name and the type of its elements, from the compiler's table where it has them.
SharedArray describe_static(const Compiled& compiled, const std::string& symbol) {
  const auto known = std::ranges::find(compiled.statics, symbol, &StaticVariable::symbol);
  if (known == compiled.statics.end()) {
    const std::string name = ptx::plain_name(symbol);
    return {.name = name.substr(name.rfind(':') + 1)};
  }
  const bool is_array = !known->type || known->type->kind == DataType::Kind::Array;
  return {known->name, known->type && is_array ? known->type->element : known->type, is_array};
}

void write_initial_value(const LoadedModule& module, const ptx::Declaration& variable, DeviceMemory& memory) {
  const unsigned size = ptx::bytes_of(variable.type);
  std::vector<std::byte> bytes(variable.initial.size() * size);
  for (std::size_t at = 0; at < variable.initial.size(); ++at) {
    const ptx::Term& term = variable.initial[at];
    std::uint64_t bits = ptx::literal_bits(term, variable.type);
    if (term.kind == ptx::Term::Kind::Name) {
      const auto other = module.statics.find(term.name);
      // A table of virtual functions may name some that the module leaves undefined; calling one is a
      // finding.
      bits = term.value + (other != module.statics.end()
                               ? other->second
                               : ptx::function_address(module.syntax, term.name).value_or(0));
    }
    std::memcpy(bytes.data() + at * size, &bits, size);
  }
  if (!memory.write(module.statics.at(variable.name), bytes))
    throw InputError({module.syntax.file, variable.line},
                     fmt::format("`{}` is declared twice", variable.name));
}

std::vector<std::uint64_t> broadcast_literals(const std::vector<std::uint64_t>& literals, ptx::Bank bank,
                                              unsigned lanes) {
  if (bank == ptx::Bank::Predicate) return literals;
  const bool is_narrow = bank == ptx::Bank::Narrow;
  std::vector<std::uint64_t> rows;
  for (const std::uint64_t value : literals)
    rows.insert(rows.end(), is_narrow ? lanes / 2 : lanes, is_narrow ? value << 32 | value : value);
  return rows;
}

std::shared_ptr<const Steps> bind_steps(const ptx::Program& program, const Preset& preset) {
  const unsigned lanes = row_lanes(preset.multiprocessor.warp_width);
  auto steps = std::make_shared<Steps>();
  for (unsigned bank = 0; bank < ptx::kRegisterBanks; ++bank)
    steps->literal_rows[bank] =
        broadcast_literals(program.literals[bank], static_cast<ptx::Bank>(bank), lanes);
  for (const ptx::Instruction& instruction : program.instructions) {
    const auto& operation = static_cast<const Operation&>(*instruction.form);
    Step step{.instruction = &instruction,
              .guard = row_of(instruction.guard, lanes),
              .kind = instruction.kind,
              .guarded = instruction.is_guarded(),
              .guard_negated = instruction.guard.negated,
              .detail = operation.detail,
              .cost = operation.cost};
    for (std::size_t at = 0; at < std::min(step.rows.size(), instruction.operands.size()); ++at)
      step.rows[at] = row_of(instruction.operands[at], lanes);
    if (operation.bind != nullptr && (step.run = operation.bind(step, preset)) == nullptr)
      throw InputError(program.place_of(steps->at.size()),
                       fmt::format("`{} {}` is not supported with these modifiers and operands",
                                   instruction.opcode, instruction.text));
    steps->at.push_back(step);
  }
  return steps;
}

// Static arrays, then the dynamic one, then those that arguments ask for. Returns the bytes in all.
std::uint64_t lay_out_shared(Plan& plan) {
  Launch& launch = plan.launch;
  const auto clipped = [](std::uint64_t bytes) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes, 1U << 24));
  };
  std::uint64_t total =
      plan.program().static_shared_bytes + std::uint64_t{clipped(launch.dynamic_shared_bytes)};
  for (const ptx::SharedVariable& variable : plan.program().shared) {
    SharedArray array = describe_static(*launch.kernel->compiled, variable.symbol);
    array.offset = variable.offset;
    array.bytes = variable.is_dynamic ? clipped(launch.dynamic_shared_bytes) : variable.bytes;
    total = std::max<std::uint64_t>(total, array.offset + array.bytes);
    plan.shared.push_back(std::move(array));
  }
  for (const SharedArgument& argument : launch.shared_arguments) {
    const ptx::Slot& slot = plan.program().functions[0].parameters.at(argument.parameter);
    if (plan.shared.size() == ptx::kMaxSharedArrays)
      throw InputError(launch.place, "the kernel has too many shared arrays");
    const Address address = ptx::shared_pointer(plan.shared.size());
    std::memcpy(launch.parameters.data() + slot.offset, &address,
                std::min<std::size_t>(slot.bytes, sizeof address));
    total = round_up(total, 16);
    plan.shared.push_back(
        {argument.name, argument.element, true, static_cast<std::uint32_t>(total), clipped(argument.bytes)});
    total += clipped(argument.bytes);
  }
  return total;
}

// A compiler keeps within the chip's limits by moving values to local memory, so an estimate never refuses a
// launch that a lower one would allow.
std::uint32_t fitted_registers(const Plan& plan, BlockNeeds needs) {
  constexpr std::uint32_t kFewest = 8;
  needs.registers_per_thread =
      std::min(plan.program().estimated_registers, plan.preset().limits.registers_per_thread);
  while (needs.registers_per_thread > kFewest && occupancy(plan.preset(), needs).by_registers == 0)
    --needs.registers_per_thread;
  return needs.registers_per_thread;
}

void check_kernel_promises(const Plan& plan) {
  const ptx::Program& program = plan.program();
  const Launch& launch = plan.launch;
  const auto refuse = [&](const std::string& cause) {
    throw InputError(launch.place, fmt::format("`{}` {}", launch.kernel->name, cause));
  };
  if (const std::optional<Dim3> required = program.required_block; required && *required != launch.block)
    refuse(fmt::format("was compiled for blocks of exactly {} x {} x {} threads", required->x, required->y,
                       required->z));
  if (program.max_threads != 0 && launch.block.volume() > program.max_threads)
    refuse(fmt::format("was compiled for blocks of at most {} threads, not {}", program.max_threads,
                       launch.block.volume()));
  if (program.functions[0].frame_bytes > plan.preset().limits.local_bytes_per_thread)
    refuse(fmt::format("needs {} bytes of local memory for each thread, but the {} allows {}",
                       program.functions[0].frame_bytes, plan.preset().name,
                       plan.preset().limits.local_bytes_per_thread));
  if (launch.grid.volume() > launch.limits.instructions / plan.warps_per_block)
    refuse(fmt::format(
        "would run {} blocks, which is over the limit of {} warps; raise it with --max-instructions",
        launch.grid.volume(), launch.limits.instructions));
  const std::uint64_t resident =
      std::min(launch.grid.volume(),
               std::uint64_t{plan.occupancy.blocks_per_multiprocessor} * plan.preset().multiprocessors);
  const ptx::Function& kernel = program.functions[0];
  const std::uint64_t bytes = resident * plan.warps_per_block * row_lanes(plan.warp_width) *
                              (kernel.frame_bytes + 4ULL * kernel.rows[0] + 8ULL * kernel.rows[1]);
  if (bytes > launch.limits.memory_bytes)
    refuse(fmt::format(
        "needs {} MB for its threads' registers and local memory; raise the limit with --max-memory",
        bytes >> 20));
}

}  // namespace

LoadedModule load_module(std::shared_ptr<const Compiled> compiled, const std::string& file,
                         DeviceMemory& memory, const Limits& limits) {
  LoadedModule module{.syntax = ptx::parse_module(compiled->ptx, file)};
  module.compiled = std::move(compiled);
  std::uint64_t total = 0;
  for (const ptx::Declaration& variable : module.syntax.variables) {
    if (variable.storage == ptx::Storage::Shared) continue;
    if ((total += variable.bytes) > limits.memory_bytes)
      throw InputError({file, variable.line},
                       fmt::format("the variables take over {} bytes; raise the limit with --max-memory",
                                   limits.memory_bytes));
    const SharedArray described = describe_static(*module.compiled, variable.name);
    module.statics[variable.name] =
        memory.allocate(described.name, variable.bytes, described.element,
                        variable.storage == ptx::Storage::Constant ? Space::Constant : Space::Global);
  }
  for (const ptx::Declaration& variable : module.syntax.variables)
    if (variable.storage != ptx::Storage::Shared) write_initial_value(module, variable, memory);
  return module;
}

std::shared_ptr<const Kernel> load_kernel(const LoadedModule& module, const std::string& symbol,
                                          std::shared_ptr<const Preset> preset, Build build) {
  auto kernel = std::make_shared<Kernel>();
  const auto signature = std::ranges::find(module.compiled->kernels, symbol, &KernelSignature::symbol);
  kernel->name = signature != module.compiled->kernels.end() ? signature->name : ptx::plain_name(symbol);
  kernel->compiled = module.compiled;
  kernel->preset = std::move(preset);
  kernel->build = build;
  kernel->program = ptx::decode(
      module.syntax, symbol,
      {find_form, &module.statics, kernel->preset->multiprocessor.warp_width, build == Build::Optimised});
  if (!kernel->preset->multiprocessor.folds_instructions)
    for (ptx::Instruction& instruction : kernel->program.instructions)
      instruction.folded = instruction.predicated = false;
  kernel->demotions = check_requirements(module.syntax, kernel->program, *kernel->preset);
  kernel->steps = bind_steps(kernel->program, *kernel->preset);
  return kernel;
}

std::uint64_t Plan::block_at_turn(std::uint64_t turn) const {
  const std::uint64_t blocks = launch.grid.volume();
  if (launch.seed == 0) return turn;
  // A keyed shuffle of the next power of two, repeated until it lands inside the grid.
  const unsigned bits = std::bit_width(blocks);
  do {
    Digest key;
    for (int round = 0; round < 3; ++round) {
      key.add(launch.seed);
      turn = (turn * (key.value() | 1) + (key.value() >> 32)) & LaneMask::first(bits).bits;
      turn ^= turn >> (bits / 2 + 1);
    }
  } while (turn >= blocks);
  return turn;
}

std::shared_ptr<const Plan> plan_launch(Launch launch) {
  auto plan = std::make_shared<Plan>();
  plan->launch = std::move(launch);
  const Launch& wanted = plan->launch;
  plan->launch.parameters.resize(plan->program().parameter_bytes);
  const std::uint64_t shared_bytes = std::max(lay_out_shared(*plan), wanted.dynamic_shared_bytes);
  BlockNeeds needs{wanted.block.volume(), wanted.registers.value_or(1), shared_bytes,
                   plan->program().parameter_bytes};
  if (!wanted.registers && !launch_refusal(plan->preset(), wanted.grid, wanted.block, needs))
    needs.registers_per_thread = fitted_registers(*plan, needs);
  if (const std::optional<std::string> refusal =
          launch_refusal(plan->preset(), wanted.grid, wanted.block, needs))
    throw InputError(wanted.place, *refusal);

  plan->occupancy = occupancy(plan->preset(), needs);
  plan->shared_bytes = shared_bytes;
  plan->warp_width = plan->preset().multiprocessor.warp_width;
  plan->threads_per_block = needs.threads;
  plan->warps_per_block = divide_up(needs.threads, plan->warp_width);
  for (std::uint32_t thread = 0; thread < plan->warps_per_block * plan->warp_width; ++thread)
    plan->thread_positions.push_back(wanted.block.position_of(thread));
  check_kernel_promises(*plan);
  return plan;
}

}  // namespace warpwalk
