#include "core/ptx/decode.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/ptx/body_reader.h"
#include "core/ptx/folding.h"
#include "core/ptx/predication.h"
#include "core/ptx/reorder.h"
#include "core/ptx/spilling.h"
#include "core/ptx/uniformity.h"
#include "core/ptx/variables.h"

namespace warpwalk::ptx {
namespace {

// NVIDIA's assembler spends registers on starting loads early, but only up to this many, the most that leaves
// occupancy full.
constexpr std::uint32_t kRegistersForReordering = 32;
// Registers that machine code needs beyond the live values, and the fewest that it can be held to.
constexpr std::uint32_t kRegisterOverhead = 6, kFewestRegisters = 16;
constexpr std::uint32_t kFewestVectorRegisters = 3;  // Where scalar registers hold the rest.
constexpr std::uint32_t kSpentOnReordering = 6;      // One more register for this many.
constexpr std::uint32_t kMadeDoWithout = 8;          // One live value in this many.

struct Demands {
  std::uint32_t pressure = 0;  // The machine registers that are live at once.
  std::uint32_t frame_alignment = 1;
};

// Moves a function's instructions and tables to the end of the program's.
void append_code(Program& program, Function& layout, std::vector<Instruction> code,
                 const SourceTables& tables) {
  layout.entry = program.instructions.size();
  for (Instruction& instruction : code) {
    if (instruction.target != kNoPc) instruction.target += layout.entry;
    if (instruction.join != kNoPc) instruction.join += layout.entry;
    program.instructions.push_back(std::move(instruction));
  }
  layout.end = program.instructions.size();
  for (const VariableRange& range : tables.variables)
    program.variables.push_back(
        {range.variable, range.first + layout.entry, range.end + layout.entry, range.place});
  for (StepNote note : tables.notes) {
    note.pc += layout.entry;
    note.places += program.note_places.size();
    program.notes.push_back(note);
  }
  program.note_places.insert(program.note_places.end(), tables.note_places.begin(), tables.note_places.end());
}

Demands add_function(Linker& linker, std::uint32_t index) {
  Program& program = linker.program();
  Function layout = program.functions[index];
  Body body = read_body(linker, *linker.needed()[index], layout);

  mark_folded(body);
  std::vector<std::uint8_t> weights = machine_weights(body);
  if (linker.options().reorders && linker.options().guards_loads) guard_short_loads(body);
  const std::uint32_t ceiling = std::max(peak_pressure(body, find_live_registers(body), weights),
                                         kRegistersForReordering - kRegisterOverhead);
  // An assembler that is a little short makes do, by computing values again and starting loads later.
  const std::uint32_t room = std::max(linker.options().most_registers, kFewestRegisters) - kRegisterOverhead;
  if (linker.options().reorders)
    reorder(body, weights, std::min(ceiling + ceiling / kSpentOnReordering, room));
  if (linker.options().reorders && ceiling > kRegistersForReordering - kRegisterOverhead &&
      ceiling - ceiling / kMadeDoWithout > room) {
    program.wanted_registers = std::max(program.wanted_registers, ceiling + kRegisterOverhead);
    const LiveOut live = find_live_registers(body);
    program.spilled_bytes +=
        insert_spills(body, live, {weights, choose_spills(body, live, weights, room), room}, layout,
                      linker.options().find_form);
    reorder(body, weights, room);
  }
  SourceTables tables = extract_markers(body);
  find_joins(body.code, body.blocks);
  const std::vector<bool> varies = mark_uniform(body);
  for (std::size_t reg = 0; reg < weights.size(); ++reg)
    if (!varies[reg] && linker.options().has_scalar_registers) weights[reg] = 0;
  if (linker.options().reorders) mark_predicated(body);
  const LiveOut live_out = find_live_registers(body);
  mark_unused_results(body, live_out);
  const std::uint32_t pressure = std::min(peak_pressure(body, live_out, weights), ceiling);
  layout.rows = allocate_rows(body, live_out, tables);

  append_code(program, layout, std::move(body.code), tables);
  program.functions[index] = std::move(layout);
  return {pressure, body.frame_alignment};
}

}  // namespace

Program decode(const Module& module, const std::string& kernel_symbol, const DecodeOptions& options) {
  Linker linker(module, options);
  const FunctionText* kernel = linker.definition_of(kernel_symbol);
  if (kernel == nullptr || !kernel->is_kernel)
    throw InputError({module.file}, fmt::format("there is no kernel `{}`", plain_name(kernel_symbol)));
  linker.need(*kernel);
  const Demands own = add_function(linker, 0);
  Demands callees;
  for (std::uint32_t index = 1; index < linker.needed().size(); ++index) {
    const Demands callee = add_function(linker, index);
    callees = {std::max(callees.pressure, callee.pressure),
               std::max(callees.frame_alignment, callee.frame_alignment)};
  }
  linker.finish_shared();

  Program program = std::move(linker.program());
  // The dynamic array follows the static ones, so its address is known only now.
  const auto dynamic = std::ranges::find(program.shared, true, &SharedVariable::is_dynamic);
  if (dynamic != program.shared.end() && dynamic->offset != options.dynamic_shared_offset) {
    DecodeOptions placed = options;
    placed.dynamic_shared_offset = dynamic->offset;
    return decode(module, kernel_symbol, placed);
  }
  program.required_cluster = kernel->required_cluster;
  // A callee's frame starts where its caller's ends.
  for (Function& function : program.functions)
    function.frame_bytes = round_up(function.frame_bytes, callees.frame_alignment);
  program.required_block = kernel->required_block;
  program.max_threads = kernel->max_threads;
  const std::uint32_t pressure = own.pressure + callees.pressure;
  program.estimated_registers = options.has_scalar_registers ? std::max(pressure, kFewestVectorRegisters)
                                                             : pressure + kRegisterOverhead;
  program.estimated_registers =
      std::min(std::max(program.estimated_registers, program.wanted_registers), options.most_registers);
  return program;
}

}  // namespace warpwalk::ptx
