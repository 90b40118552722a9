#include "core/ptx/decode.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/ptx/address_map.h"
#include "core/ptx/folding.h"
#include "core/ptx/instruction_reader.h"
#include "core/ptx/reorder.h"
#include "core/ptx/variables.h"

namespace warpwalk::ptx {
namespace {

// NVIDIA's assembler spends registers on starting loads early, but only up to this many, the most that leaves
// occupancy full.
constexpr std::uint32_t kRegistersForReordering = 32;
// Registers that machine code needs beyond the live values, and the fewest that it ever takes.
constexpr std::uint32_t kRegisterOverhead = 6, kFewestRegisters = 16;

class BodyReader {
 public:
  BodyReader(Linker& linker, const FunctionText& text, Function& layout)
      : linker_(linker), text_(text), layout_(layout), scopes_(linker, text, layout) {}

  Body read() {
    std::vector<Statement> statements = inline_library_calls(text_.body, linker_);
    give_every_statement_a_line(statements);
    Statement end = statements.empty() ? Statement{.line = text_.line} : statements.back();
    statements.push_back(
        {.name = "ret", .line = end.line, .source_file = end.source_file, .source_line = end.source_line});
    for (const Statement& statement : statements) read_statement(statement);
    resolve_labels();
    drop_needless_return();
    layout_.frame_bytes = scopes_.frame_bytes();
    body_.banks = scopes_.register_banks();
    body_.blocks = find_blocks(body_.code);
    return std::move(body_);
  }

 private:
  struct Jump {
    Pc pc;
    std::vector<std::uint32_t> scopes;
    const Statement* statement;
  };

  // A function's first instructions often come before its first line record.
  static void give_every_statement_a_line(std::vector<Statement>& statements) {
    const auto first = std::ranges::find_if(
        statements, [](const Statement& statement) { return statement.source_line != 0; });
    for (auto early = statements.begin(); first != statements.end() && early != first; ++early) {
      early->source_file = first->source_file;
      early->source_line = first->source_line;
    }
  }

  void read_statement(const Statement& statement) {
    switch (statement.kind) {
      case Statement::Kind::Open:
        open_scopes_.push_back(++scopes_seen_);
        return scopes_.open();
      case Statement::Kind::Close:
        open_scopes_.pop_back();
        return scopes_.close();
      case Statement::Kind::Declare:
        return scopes_.declare(statement.declaration);
      case Statement::Kind::Label:
        if (!labels_.emplace(std::pair(open_scopes_.back(), statement.name), body_.code.size()).second)
          linker_.fail(statement, fmt::format("the label `{}` is defined twice", statement.name));
        return;
      case Statement::Kind::Variable:
        return add_marker(statement);
      case Statement::Kind::Instruction:
        return add_instruction(statement);
    }
  }

  void add_marker(const Statement& statement) {
    Instruction marker{.kind = Kind::Marker, .call = static_cast<std::uint32_t>(statement.terms[0].value)};
    if (statement.terms.size() > 1)
      marker.operands.push_back(scopes_.resolve(statement.terms[1], Type::B64, statement));
    body_.code.push_back(std::move(marker));
  }

  void add_instruction(const Statement& statement) {
    Instruction instruction = read_instruction(statement, scopes_, linker_);
    instruction.ptx_line = statement.line;
    instruction.file = statement.source_line > 0 ? linker_.file_index(statement.source_file) : 0;
    instruction.line = instruction.file != 0 ? statement.source_line : statement.line;
    if (instruction.kind == Kind::Return && text_.is_kernel) instruction.kind = Kind::Exit;
    if (instruction.kind == Kind::Branch)
      jumps_.push_back({static_cast<Pc>(body_.code.size()), open_scopes_, &statement});
    if (instruction.kind == Kind::Call)
      linker_.program().calls[instruction.call].caller = linker_.need(text_);
    if (instruction.is("ww.array")) {
      std::vector<LocalArray>& arrays = linker_.program().local_arrays;
      if (arrays.size() == kMaxLocalArrays) linker_.fail(statement, "the kernel has too many local arrays");
      instruction.call = arrays.size();
      arrays.push_back({static_cast<std::uint32_t>(instruction.operands[2].value),
                        static_cast<std::uint32_t>(instruction.operands[3].value)});
    }
    body_.code.push_back(std::move(instruction));
  }

  void resolve_labels() {
    for (const Jump& jump : jumps_) {
      const std::string& name = jump.statement->terms[0].name;
      for (const std::uint32_t scope : jump.scopes)
        if (const auto label = labels_.find({scope, name}); label != labels_.end())
          body_.code[jump.pc].target = label->second;
      if (body_.code[jump.pc].target == kNoPc)
        linker_.fail(*jump.statement, fmt::format("there is no label `{}`", name));
    }
  }

  // The `ret` that was added for code that runs off its end.
  void drop_needless_return() {
    const Pc last = body_.code.size() - 1;
    if (last == 0 ||
        std::ranges::any_of(jumps_, [&](const Jump& jump) { return body_.code[jump.pc].target == last; }))
      return;
    const Instruction& before = body_.code[last - 1];
    if (!before.is_guarded() &&
        (before.kind == Kind::Branch || before.kind == Kind::Return || before.kind == Kind::Exit))
      body_.code.pop_back();
  }

  Linker& linker_;
  const FunctionText& text_;
  Function& layout_;
  Scopes scopes_;
  Body body_;
  std::vector<std::uint32_t> open_scopes_ = {0};
  std::uint32_t scopes_seen_ = 0;
  std::map<std::pair<std::uint32_t, std::string>, Pc> labels_;
  std::vector<Jump> jumps_;
};

// Adds the function's code to the program, and returns the machine registers that it keeps live at once.
std::uint32_t add_function(Linker& linker, std::uint32_t index) {
  Program& program = linker.program();
  Function layout = program.functions[index];
  Body body = BodyReader(linker, *linker.needed()[index], layout).read();

  mark_folded(body);
  const std::vector<std::uint8_t> weights = machine_weights(body);
  const LiveOut live_as_written = find_live_registers(body);
  const std::uint32_t ceiling =
      std::max(peak_pressure(body, live_as_written, weights), kRegistersForReordering - kRegisterOverhead);
  if (linker.options().reorders) reorder(body, live_as_written, weights);
  std::vector<VariableRange> variables = extract_variables(body);
  find_joins(body.code, body.blocks);
  mark_uniform(body);
  if (linker.options().reorders) mark_predicated(body);
  const LiveOut live_out = find_live_registers(body);
  mark_unused_results(body, live_out);
  const std::uint32_t pressure = std::min(peak_pressure(body, live_out, weights), ceiling);
  layout.rows = allocate_rows(body, live_out, variables);

  layout.entry = program.instructions.size();
  for (Instruction& instruction : body.code) {
    if (instruction.target != kNoPc) instruction.target += layout.entry;
    if (instruction.join != kNoPc) instruction.join += layout.entry;
    program.instructions.push_back(std::move(instruction));
  }
  layout.end = program.instructions.size();
  for (const VariableRange& range : variables)
    program.variables.push_back(
        {range.variable, range.first + layout.entry, range.end + layout.entry, range.place});
  program.functions[index] = std::move(layout);
  return pressure;
}

}  // namespace

Program decode(const Module& module, const std::string& kernel_symbol, const DecodeOptions& options) {
  Linker linker(module, options);
  const FunctionText* kernel = linker.definition_of(kernel_symbol);
  if (kernel == nullptr || !kernel->is_kernel)
    throw InputError({module.file}, fmt::format("there is no kernel `{}`", plain_name(kernel_symbol)));
  linker.need(*kernel);
  const std::uint32_t own_pressure = add_function(linker, 0);
  std::uint32_t callee_pressure = 0;
  for (std::uint32_t index = 1; index < linker.needed().size(); ++index)
    callee_pressure = std::max(callee_pressure, add_function(linker, index));
  linker.finish_shared();

  Program program = std::move(linker.program());
  program.required_block = kernel->required_block;
  program.max_threads = kernel->max_threads;
  program.estimated_registers =
      std::max(kFewestRegisters, own_pressure + callee_pressure + kRegisterOverhead);
  if (kernel->max_registers > 0)
    program.estimated_registers = std::min(program.estimated_registers, kernel->max_registers);
  return program;
}

}  // namespace warpwalk::ptx
