// The edits between opt and llc.
#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/ir_edits.h"
#include "core/compile/scan.h"

namespace warpwalk::ir {
namespace {

using namespace scan;

bool is_access(const Instruction& instruction) {
  return instruction.opcode == "load" || instruction.opcode == "store";
}

// A global address is the same number as its generic one, so a comment need not keep the conversion alive.
void drop_scaffolding(Function& function) {
  std::map<std::string, std::string, std::less<>> globals;
  for (const std::string& line : function.body)
    if (const Instruction cast(line);
        cast.opcode == "addrspacecast" && cast.operands.starts_with("ptr addrspace(1) "))
      globals.emplace(cast.result, before(cast.operands, " to "));
  std::erase_if(function.body, [](const std::string& line) { return contains(line, "@ww.keep("); });
  for (std::string& line : function.body) {
    if (!contains(line, "\"// VAR ")) continue;
    const auto found = globals.find(before(after(line, "(ptr "), ")"));
    if (found != globals.end()) line = fmt::format("{}({})", before(line, "(ptr "), found->second);
  }
}

// An access that opt moved or merged has lost its line. A load takes that of what uses its value, and a store
// that of what computes it.
void restore_lines(Function& function, const DebugInfo& debug) {
  std::map<std::string, std::string*, std::less<>> definitions, first_uses;
  const auto values_in = [](std::string_view line) {
    std::vector<std::string> values;
    for (std::string_view rest = Instruction(line).operands; contains(rest, "%"); rest = after(rest, "%"))
      values.emplace_back(
          rest.substr(rest.find('%'), rest.find_first_of(", )", rest.find('%')) - rest.find('%')));
    return values;
  };
  for (std::string& line : function.body) {
    if (line.starts_with("    #")) continue;
    definitions.emplace(Instruction(line).result, &line);
    for (std::string& value : values_in(line)) first_uses.emplace(std::move(value), &line);
  }
  for (std::string& line : function.body) {
    if (!is_access(Instruction(line))) continue;
    const bool is_load = Instruction(line).opcode == "load";
    const std::string* source = &line;
    for (int hops = 0; hops < 4 && source != nullptr && !debug.place_of(attached(*source, "dbg")); ++hops) {
      const std::vector<std::string> links =
          is_load ? std::vector{std::string(Instruction(*source).result)} : values_in(*source);
      const auto& neighbours = is_load ? first_uses : definitions;
      const auto found = links.empty() ? neighbours.end() : neighbours.find(links[0]);
      source = found == neighbours.end() ? nullptr : found->second;
    }
    if (source == nullptr || source == &line) continue;
    detach(line, "dbg");
    line += debug_suffix(*source);
  }
}

// Stops llc from dropping or merging accesses. Each gets a location of its own kind, by which the word
// `volatile` is taken out of the PTX again. Returns those locations.
std::set<int> make_accesses_volatile(Module& module) {
  std::map<int, int> twins;
  std::set<int> ours;
  for (Function& function : module.functions)
    for (std::string& line : function.body) {
      const Instruction access(line);
      const int location = attached(line, "dbg");
      if (!is_access(access) || location < 0 || access.operands.starts_with("volatile ") ||
          access.operands.starts_with("atomic "))
        continue;
      const auto [twin, is_new] = twins.try_emplace(location, static_cast<int>(module.metadata.size()));
      if (is_new) module.metadata.emplace_back(std::string(module.node(location)));
      ours.insert(twin->second);
      line.insert(access.operands.data() - line.data(), "volatile ");
      detach(line, "dbg");
      line += fmt::format(", !dbg !{}", twin->second);
    }
  return ours;
}

void refuse_undefined_calls(const Module& module, const DebugInfo& debug, const Files& files) {
  for (const Function& callee : module.functions) {
    const std::string& name = callee.name;
    if (callee.defined() || name.starts_with("llvm.") || name.starts_with("__nv_") || name == "ww.keep" ||
        name == "vprintf" || name == "__assertfail" || name == "malloc" || name == "free")
      continue;
    const std::string call = fmt::format("@{}(", name);
    for (const Function& caller : module.functions)
      for (const std::string& line : caller.body)
        if (contains(line, call))
          throw InputError(debug.place_of(attached(line, "dbg")).value_or(Place{files.main}),
                           fmt::format("`{}` is called here, but neither this file nor Warpwalk defines it",
                                       demangle(name)));
  }
}

}  // namespace

LineTable finish(Module& module, const Files& files, Build build) {
  const DebugInfo debug(module, files);
  refuse_undefined_calls(module, debug, files);
  LineTable table;
  for (Function& function : module.functions) {
    if (!function.defined()) continue;
    if (const std::optional<Place> place = debug.declared_at(attached(function.header, "dbg")))
      table.functions[function.name] = *place;
    restore_lines(function, debug);
    if (build == Build::Written) drop_scaffolding(function);
    if (build == Build::Optimised) widen_triples(function);
  }
  const std::set<int> ours = build == Build::Written ? make_accesses_volatile(module) : std::set<int>();

  // A .loc cannot say where code was inlined, so each location's line becomes an index into the table.
  const auto count = static_cast<int>(module.metadata.size());
  table.entries.resize(count);
  for (int id = 0; id < count; ++id)
    if (module.is(id, "DILocation"))
      table.entries[id] = {debug.place_of(id).value_or(Place{}), ours.contains(id)};
  for (int id = 0; id < count; ++id) {
    if (module.is(id, "DICompileUnit")) module.set_field(id, "emissionKind", "DebugDirectivesOnly");
    if (!module.is(id, "DILocation")) continue;
    // Column 1 tells these from the lines that llc adds by itself.
    module.metadata[id] = fmt::format("{}!DILocation(line: {}, column: 1, scope: {}",
                                      before(module.node(id), "!"), id, after(module.node(id), "scope: "));
  }
  return table;
}

}  // namespace warpwalk::ir
