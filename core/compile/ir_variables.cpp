#include "core/compile/ir_variables.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/brackets.h"
#include "core/compile/variable_parts.h"

namespace warpwalk::ir {
namespace {

// What `number_variables` made of a variable's name; -1 if it is not the user's.
int index_of_variable(const Module& module, int node) {
  return static_cast<int>(leading_number(module.text(node, "name"), -1));
}

// Lines that take the place of an alloca, so that its address passes through ww.array.
std::vector<std::string> tagged_alloca(std::string_view line, std::uint64_t bytes, int variable) {
  const Instruction slot(line);
  std::string name(slot.result.substr(1));
  std::erase(name, '"');
  const auto value = [&](std::string_view role) { return fmt::format("%\"ww.{}.{}\"", role, name); };
  return {fmt::format("  {} = alloca {}", value("slot"), slot.operands),
          fmt::format("  {} = addrspacecast ptr {} to ptr addrspace(5)", value("local"), value("slot")),
          fmt::format(R"(  {} = call ptr addrspace(5) asm sideeffect "ww.array.u64 $0, $1, {}, {};", )"
                      R"("=l,l"(ptr addrspace(5) {}))",
                      value("tagged"), bytes, variable, value("local")),
          fmt::format("  {} = addrspacecast ptr addrspace(5) {} to ptr", slot.result, value("tagged"))};
}

bool is_whole_number(std::string_view value) { return value.find_first_not_of("-0123456789") == value.npos; }

struct RegisterClass {
  unsigned bytes = 0;     // 0 for a type that fits no register.
  char constraint = ' ';  // Its letter in inline assembly.
};

RegisterClass register_for(std::string_view type) {
  if (type == "i8") return {1, 'h'};
  if (type == "i16" || type == "half" || type == "bfloat") return {2, 'h'};
  if (type == "i32") return {4, 'r'};
  if (type == "float") return {4, 'f'};
  if (type == "i64" || type.starts_with("ptr")) return {8, 'l'};
  if (type == "double") return {8, 'd'};
  return {};
}

// Replaces the debug records of one function.
class VariableMarker {
 public:
  VariableMarker(const Function& function, const Module& module, std::vector<SourceVariable>& variables)
      : function_(function), module_(module), variables_(variables) {}

  std::vector<std::string> run() {
    find_merged_values();
    for (const std::string& line : function_.body) {
      const Instruction instruction(line);
      if (instruction.opcode == "#dbg_value") mark_variable(arguments_of(line));
      if (instruction.opcode == "#dbg_declare") tag_local(arguments_of(line));
      if (!instruction.opcode.starts_with('#')) body_.push_back(line);
    }
    return std::move(body_);
  }

 private:
  // llc gives a phi and the values that feed it one register, which changes with the phi's own variable.
  void find_merged_values() {
    std::set<std::string_view> phis;
    for (const std::string& line : function_.body) {
      const Instruction instruction(line);
      if (instruction.opcode == "phi") {
        phis.insert(instruction.result);
        merged_.insert(instruction.result);
        for (const std::string_view input : split_list(instruction.operands))
          merged_.insert(before(input.substr(input.rfind("[ ") + 2), ","));
      } else if (instruction.opcode == "#dbg_value") {
        const std::vector<std::string_view> record = arguments_of(line);
        if (phis.contains(last_word(record[0])))
          owners_.insert(index_of_variable(module_, node_number(record[1])));
      } else {
        phis.clear();
      }
    }
  }

  // Tags what opt left in memory although it holds no array, such as a struct whose address is passed on.
  void tag_local(const std::vector<std::string_view>& record) {
    const int index = index_of_variable(module_, node_number(record[1]));
    const std::string start = fmt::format("  {} = alloca ", last_word(record[0]));
    const auto line = std::ranges::find_if(body_, [&](const std::string& l) { return l.starts_with(start); });
    if (index < 0 || line == body_.end() || record[2] != "!DIExpression()") return;
    const std::vector<std::string> tagged = tagged_alloca(*line, variables_[index].type->bytes, index);
    body_.insert(body_.erase(line), tagged.begin(), tagged.end());
  }

  void mark_variable(const std::vector<std::string_view>& record) {
    const int index = index_of_variable(module_, node_number(record[1]));
    if (index < 0) return;
    const std::string_view expression = inside_brackets(record[2], record[2].find('('));
    const std::uint64_t offset = leading_number(after(expression, "DW_OP_LLVM_fragment, ")) / 8;
    const Operand operand(record[0]);
    const bool is_plain = expression.empty() || expression.starts_with("DW_OP_LLVM_fragment");
    if (!is_plain || record[0].starts_with('!')) {
      comment(fmt::format("{} ?", index));
    } else if (operand.type.starts_with('<')) {
      const std::string_view element = element_type(operand.type);
      for (std::int64_t lane = 0; lane < element_count(operand.type); ++lane) {
        const std::string name = fmt::format("%ww.v{}", ++serial_);
        body_.push_back(fmt::format("  {} = extractelement {}, i32 {}", name, record[0], lane));
        mark(index, offset + lane * register_for(element).bytes, element, name);
      }
    } else {
      mark(index, offset, operand.type, operand.value);
    }
  }

  void mark(int whole, std::uint64_t offset, std::string_view type, std::string_view value) {
    const auto [bytes, constraint] = register_for(type);
    const int index = part_of_variable(variables_, whole, offset, bytes);
    if (index < 0) return;
    if (value == "undef" || value == "poison") {
      comment(fmt::format("{} ?", index));
    } else if (is_whole_number(value)) {
      comment(fmt::format("{} {}", index, leading_number(value)));
    } else if (value.starts_with('%') && merged_.contains(value) && !owners_.contains(whole)) {
      // Another variable will overwrite that register, so this one gets a copy.
      body_.push_back(fmt::format(
          R"(  %ww.v{} = call {} asm sideeffect "mov.b{} \09$0, $1;\0A// VAR {} $0", "={},{}"({} {}))",
          ++serial_, type, std::max(16U, 8 * bytes), index, constraint, constraint, type, value));
    } else {
      comment(fmt::format("{} $0", index), std::string(1, constraint), fmt::format("{} {}", type, value));
    }
  }

  void comment(std::string_view text, std::string_view constraint = "", std::string_view argument = "") {
    body_.push_back(
        fmt::format(R"(  call void asm sideeffect "// VAR {}", "{}"({}))", text, constraint, argument));
  }

  const Function& function_;
  const Module& module_;
  std::vector<SourceVariable>& variables_;
  std::set<std::string_view> merged_;  // Phis and the values that feed them.
  std::set<int> owners_;               // The variables that a phi stands for.
  std::vector<std::string> body_;
  unsigned serial_ = 0;
};

}  // namespace

std::vector<SourceVariable> number_variables(Module& module, DebugInfo& debug) {
  std::vector<SourceVariable> variables;
  for (auto& [node, variable] : debug.variables()) {
    module.set_field(node, "name", fmt::format("\"{}\"", variables.size()));
    variables.push_back(std::move(variable));
  }
  return variables;
}

void pin_arrays(Function& function, const Module& module, DebugInfo& debug) {
  std::map<std::string, int, std::less<>> pinned;
  std::erase_if(function.body, [&](const std::string& line) {
    if (!line.starts_with("    #dbg_declare(")) return false;
    const std::vector<std::string_view> record = arguments_of(line);
    const int variable = node_number(record[1]);
    if (index_of_variable(module, variable) < 0 || !debug.holds_array(variable)) return false;
    pinned.emplace(last_word(record[0]), variable);
    return true;
  });
  // The allocas must stay together at the function's start, so the tagging follows the last of them.
  std::vector<std::string> wraps;
  std::size_t end = 1;
  for (std::size_t at = 1; at < function.body.size() && function.body[at].starts_with("  "); ++at) {
    const Instruction instruction(function.body[at]);
    if (instruction.opcode != "alloca") continue;
    end = at + 1;
    const auto found = pinned.find(instruction.result);
    if (found == pinned.end()) continue;
    const std::vector<std::string> tagged =
        tagged_alloca(function.body[at], debug.types().type(module.link(found->second, "type"))->bytes,
                      index_of_variable(module, found->second));
    function.body[at] = tagged[0];
    wraps.insert(wraps.end(), tagged.begin() + 1, tagged.end());
  }
  function.body.insert(function.body.begin() + static_cast<std::ptrdiff_t>(end), wraps.begin(), wraps.end());
}

void mark_variables(Module& module, std::vector<SourceVariable>& variables) {
  for (Function& function : module.functions)
    function.body = VariableMarker(function, module, variables).run();
}

void mark_pointers_without_conversion(Function& function) {
  std::map<std::string, std::string, std::less<>> globals;
  for (const std::string& line : function.body)
    if (const Instruction cast(line);
        cast.opcode == "addrspacecast" && cast.operands.starts_with("ptr addrspace(1) "))
      globals.emplace(cast.result, before(cast.operands, " to "));
  for (std::string& line : function.body) {
    if (!contains(line, "\"// VAR ")) continue;
    const auto found = globals.find(before(after(line, "(ptr "), ")"));
    if (found != globals.end()) line = fmt::format("{}({})", before(line, "(ptr "), found->second);
  }
}

}  // namespace warpwalk::ir
