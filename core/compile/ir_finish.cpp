#include "core/compile/ir_finish.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/compile/debug_info.h"
#include "core/compile/demangle.h"
#include "core/compile/ir_variables.h"
#include "core/compile/ir_widen.h"
#include "core/compile/ir_written.h"

namespace warpwalk::ir {
namespace {

std::vector<std::string_view> values_read(const Instruction& instruction) {
  std::vector<std::string_view> values;
  const std::string_view text = instruction.operands;
  for (std::size_t at = text.find('%'); at != text.npos; at = text.find('%', at + 1))
    values.push_back(text.substr(at, text.find_first_of(", )", at) - at));
  return values;
}

// An access that opt moved or merged has lost its line. A load takes that of what uses its value, and a store
// that of what computes it.
void restore_lines(Function& function, const DebugInfo& debug) {
  constexpr int kMostHops = 4;
  using Lines = std::map<std::string, const std::string*, std::less<>>;  // By value.
  Lines definitions, first_uses;
  for (const std::string& line : function.body) {
    const Instruction instruction(line);
    if (instruction.opcode.starts_with('#')) continue;
    definitions.emplace(instruction.result, &line);
    for (const std::string_view value : values_read(instruction)) first_uses.emplace(value, &line);
  }
  const auto line_of = [](const Lines& lines, std::string_view value) {
    const auto found = lines.find(value);
    return found == lines.end() ? nullptr : found->second;
  };
  const auto consumer = [&](const Instruction& instruction) {
    return line_of(first_uses, instruction.result);
  };
  const auto producer = [&](const Instruction& instruction) {
    const std::vector<std::string_view> values = values_read(instruction);
    return values.empty() ? nullptr : line_of(definitions, values[0]);
  };
  for (std::string& line : function.body) {
    if (!Instruction(line).is_access()) continue;
    const bool is_load = Instruction(line).opcode == "load";
    const std::string* source = &line;
    for (int hops = 0; hops < kMostHops && source != nullptr && !debug.place_of(attached(*source, "dbg"));
         ++hops)
      source = is_load ? consumer(Instruction(*source)) : producer(Instruction(*source));
    if (source == nullptr || source == &line) continue;
    detach(line, "dbg");
    line += debug_suffix(*source);
  }
}

// By llc, by the interpreter, or by an edit here.
bool is_supplied(const std::string& name) {
  return name.starts_with("llvm.") || name.starts_with("__nv_") || name == kKeepFunction ||
         name == "vprintf" || name == "__assertfail" || name == "malloc" || name == "free";
}

void refuse_undefined_calls(const Module& module, const DebugInfo& debug, const SourceFiles& files) {
  for (const Function& callee : module.functions) {
    const std::string& name = callee.name;
    if (callee.defined() || is_supplied(name)) continue;
    const std::string call = fmt::format("@{}(", name);
    for (const Function& caller : module.functions)
      for (const std::string& line : caller.body)
        if (contains(line, call))
          throw InputError(debug.place_of(attached(line, "dbg")).value_or(Place{files.main}),
                           fmt::format("`{}` is called here, but neither this file nor Warpwalk defines it",
                                       demangle(name)));
  }
}

// A .loc cannot say where code was inlined, so each location's line becomes an index into the returned table.
std::vector<LineTable::Entry> number_locations(Module& module, const DebugInfo& debug,
                                               const std::set<int>& made_volatile) {
  std::vector<LineTable::Entry> entries(module.metadata.size());
  const std::vector<int> locations = module.all("DILocation");
  for (const int id : locations)
    entries[id] = {debug.place_of(id).value_or(Place{}), made_volatile.contains(id)};
  // Column 1 tells these from the lines that llc adds by itself.
  for (const int id : locations)
    module.metadata[id] = fmt::format("{}!DILocation(line: {}, column: 1, scope: {}",
                                      before(module.node(id), "!"), id, after(module.node(id), "scope: "));
  return entries;
}

}  // namespace

LineTable finish(Module& module, const SourceFiles& files, Build build) {
  const DebugInfo debug(module, files);
  refuse_undefined_calls(module, debug, files);
  LineTable table;
  for (Function& function : module.functions) {
    if (!function.defined()) continue;
    if (const std::optional<Place> place = debug.declared_at(attached(function.header, "dbg")))
      table.functions[function.name] = *place;
    restore_lines(function, debug);
    if (build == Build::Written) {
      release_values(function);
      mark_pointers_without_conversion(function);
    } else {
      widen_triples(function);
    }
  }
  const std::set<int> made_volatile =
      build == Build::Written ? make_accesses_volatile(module) : std::set<int>();
  table.entries = number_locations(module, debug, made_volatile);
  for (const int unit : module.all("DICompileUnit"))
    module.set_field(unit, "emissionKind", "DebugDirectivesOnly");
  return table;
}

}  // namespace warpwalk::ir
