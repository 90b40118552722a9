#include "core/compile/ir_written.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/compile/brackets.h"

namespace warpwalk::ir {

void shield(Function& function, const Module& module) {
  const std::size_t group = function.header.rfind(" #");
  if (group == std::string::npos) return;
  const bool stays_a_call = contains(module.attribute_group(function.header, group + 1), "noinline");
  function.header.insert(group, stays_a_call ? " optnone" : R"( optnone noinline "ww-inline")");
}

void unshield(Module& module) {
  for (auto& [id, group] : module.attributes) {
    replace_all(group, " optnone", "");
    if (contains(group, "ww-inline")) replace_all(group, "noinline", "alwaysinline");
  }
}

void keep_values(Function& function) {
  std::set<std::string, std::less<>> locals;
  std::vector<std::string> body;
  for (const std::string& line : function.body) {
    body.push_back(line);
    const Instruction instruction(line);
    if (instruction.opcode == "alloca") locals.emplace(instruction.result);
    if (!instruction.is_plain_access()) continue;
    const std::vector<std::string_view> operands = split_list(instruction.operands);
    const bool is_local = locals.contains(last_word(operands[1]));
    if (instruction.opcode == "load" && !is_local)
      body.push_back(
          fmt::format("  call void (...) @{}({} {})", kKeepFunction, operands[0], instruction.result));
    // A kept pointer might be the address of a local, which would then stay in memory.
    if (instruction.opcode == "store" && is_local && !operands[0].starts_with("ptr"))
      body.push_back(fmt::format("  call void (...) @{}({})", kKeepFunction, operands[0]));
  }
  function.body = std::move(body);
}

void release_values(Function& function) {
  const std::string call = fmt::format("@{}(", kKeepFunction);
  std::erase_if(function.body, [&](const std::string& line) { return contains(line, call); });
}

std::set<int> make_accesses_volatile(Module& module) {
  std::map<int, int> twins;
  std::set<int> locations;
  for (Function& function : module.functions)
    for (std::string& line : function.body) {
      const Instruction access(line);
      const int location = attached(line, "dbg");
      if (!access.is_plain_access() || location < 0) continue;
      const auto [twin, is_new] = twins.try_emplace(location, static_cast<int>(module.metadata.size()));
      if (is_new) module.metadata.emplace_back(std::string(module.node(location)));
      locations.insert(twin->second);
      line.insert(access.operands.data() - line.data(), "volatile ");
      detach(line, "dbg");
      line += fmt::format(", !dbg !{}", twin->second);
    }
  return locations;
}

}  // namespace warpwalk::ir
