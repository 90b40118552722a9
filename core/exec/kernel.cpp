#include "core/exec/kernel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/exec/context.h"
#include "core/exec/operations.h"
#include "core/exec/requirements.h"
#include "core/ptx/decode.h"
#include "core/ptx/parser.h"
#include "core/rules/occupancy.h"

namespace warpwalk {
namespace {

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

// Whoever checks accesses also wants to know which threads go round a barrier.
Notice notice_of(const Step& step, bool has_barriers) {
  using enum ptx::Kind;
  if (step.polls || step.instruction->semantics.async != ptx::Async::None) return Notice::Always;
  if (step.kind == Load || step.kind == Store || (step.kind == Branch && step.guarded && has_barriers))
    return Notice::OfAccesses;
  return step.kind == Compute || step.kind == Branch ? Notice::OfAnything : Notice::Always;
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
    steps->names_blocks |= instruction.is("mapa") || instruction.has("multicast");
    steps->at.push_back(step);
  }
  const bool has_barriers = std::ranges::count(steps->at, ptx::Kind::Barrier, &Step::kind) > 0;
  for (Step& step : steps->at) {
    step.notice = notice_of(step, has_barriers);
    step.target = step.instruction->target;
  }
  return steps;
}

// The most for a thread that the chip, `.maxnreg` and `__launch_bounds__` allow.
std::uint32_t registers_allowed(const ptx::Module& module, const std::string& symbol, const Preset& preset) {
  std::uint32_t most = preset.limits.registers_per_thread;
  for (const ptx::FunctionText& text : module.functions) {
    if (text.name != symbol || !text.has_body) continue;
    if (text.max_registers != 0) most = std::min(most, text.max_registers);
    const std::uint64_t threads = text.required_block ? text.required_block->volume() : text.max_threads;
    if (threads == 0 || threads > preset.limits.threads_per_block) continue;
    // A wish for more blocks than the slots can hold is ignored.
    const Occupancy least = occupancy(preset, {threads, 1});
    const std::uint32_t blocks =
        text.least_blocks <= least.blocks_per_multiprocessor ? std::max(text.least_blocks, 1U) : 1;
    while (most > 1 && occupancy(preset, {threads, most}).by_registers < blocks) --most;
  }
  return most;
}

}  // namespace

DeclaredArray declared_as(std::string name, const DataTypePtr& type) {
  const bool is_array = !type || type->kind == DataType::Kind::Array;
  return {std::move(name), type && is_array ? type->element : type, is_array};
}

DeclaredArray describe_static(const Compiled& compiled, const std::string& symbol) {
  const auto known = std::ranges::find(compiled.statics, symbol, &StaticVariable::symbol);
  if (known != compiled.statics.end()) return declared_as(known->name, known->type);
  const std::string name = ptx::plain_name(symbol);
  return {.name = name.substr(name.rfind(':') + 1)};
}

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
    const DeclaredArray described = describe_static(*module.compiled, variable.name);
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
      {find_form, &module.statics, kernel->preset->multiprocessor.warp_width, build == Build::Optimised,
       registers_allowed(module.syntax, symbol, *kernel->preset),
       kernel->preset->multiprocessor.scalar_units != 0,
       kernel->preset->multiprocessor.folds_instructions && kernel->preset->vendor == Vendor::Nvidia});
  if (signature != module.compiled->kernels.end() && signature->required_block)
    kernel->program.required_block = signature->required_block;
  if (!kernel->preset->multiprocessor.folds_instructions)
    for (ptx::Instruction& instruction : kernel->program.instructions)
      instruction.folded = instruction.predicated = false;
  kernel->demotions = check_requirements(module.syntax, kernel->program, *kernel->preset);
  kernel->steps = bind_steps(kernel->program, *kernel->preset);
  return kernel;
}

}  // namespace warpwalk
