#include "core/compile/ir_widen.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/brackets.h"

namespace warpwalk::ir {
namespace {

// A label counts, since other paths lead to it.
bool may_change_memory(const Instruction& instruction) {
  const std::string_view opcode = instruction.opcode;
  return opcode.empty() || opcode == "store" || opcode == "call" || opcode == "atomicrmw" ||
         opcode == "cmpxchg";
}

// Only a type can make global memory this aligned, so the third and fourth members exist.
bool loads_half_of_a_vector(const Instruction& load) {
  return load.opcode == "load" && load.operands.ends_with(", align 16") &&
         (load.operands.starts_with("<2 x float>, ptr addrspace(1) ") ||
          load.operands.starts_with("<2 x i32>, ptr addrspace(1) "));
}

}  // namespace

void align_shared_array(std::string& global) {
  if (!contains(global, " addrspace(3) global ")) return;
  if (!contains(global, " = external ")) replace_all(global, " global ", " externally_initialized global ");
  const std::string_view type = after(global, " global ");
  if (!type.starts_with('[')) return;
  const std::size_t digit = global.rfind(", align ") + std::string_view(", align ").size();
  const std::int64_t align = leading_number(global.substr(digit));
  const bool is_tiny =
      element_count(type) * align < 16 && !type.starts_with("[0 x") && !contains(type, " x [");
  if (align < 16 && !is_tiny) global.replace(digit, 1, "16");
}

void widen_triples(Function& function) {
  std::map<std::string, std::string> addresses;  // The operands of each getelementptr, by its result.
  for (const std::string& line : function.body)
    if (const Instruction step(line); step.opcode == "getelementptr")
      addresses.emplace(step.result,
                        step.operands.starts_with("inbounds ") ? after(step.operands, " ") : step.operands);
  const auto address_of = [&](const Instruction& load) {
    return addresses[std::string(last_word(split_list(load.operands)[1]))];
  };
  for (auto line = function.body.begin(); line != function.body.end(); ++line) {
    const Instruction pair(*line);
    if (!loads_half_of_a_vector(pair)) continue;
    const std::vector<std::string_view> operands = split_list(pair.operands);
    const std::string element(element_type(operands[0]));
    const std::string by_bytes = fmt::format("i8, {}, i64 8", operands[1]),
                      by_member = address_of(pair) + ", i32 2";
    const auto third = std::find_if(line + 1, function.body.end(), [&](const std::string& later) {
      const Instruction next(later);
      if (next.opcode != "load") return may_change_memory(next);
      return address_of(next) == by_bytes || address_of(next) == by_member;
    });
    if (third == function.body.end() || !contains(*third, fmt::format(" = load {},", element))) continue;
    const std::string whole = fmt::format("%ww.t{}", line - function.body.begin());
    const std::string metadata = line->substr(before(*line, ", !").size());
    *third =
        fmt::format("  {} = extractelement <4 x {}> {}, i32 2", Instruction(*third).result, element, whole);
    *line = fmt::format(
        "  {0} = load <4 x {1}>, {2}, align 16{3}\n"
        "  {4} = shufflevector <4 x {1}> {0}, <4 x {1}> poison, <2 x i32> <i32 0, i32 1>",
        whole, element, operands[1], metadata, pair.result);
  }
}

}  // namespace warpwalk::ir
