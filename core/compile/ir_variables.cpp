// The edits that let the PTX say where the source's variables are.
#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/ir_edits.h"
#include "core/compile/scan.h"

namespace warpwalk::ir {
namespace {

using namespace scan;

// The size and the inline-assembly constraint of a type that fits a register; 0 bytes for any other.
std::pair<unsigned, char> register_for(std::string_view type) {
  if (type == "i8") return {1, 'h'};
  if (type == "i16" || type == "half" || type == "bfloat") return {2, 'h'};
  if (type == "i32" || type == "float") return {4, type == "i32" ? 'r' : 'f'};
  if (type == "i64" || type.starts_with("ptr")) return {8, 'l'};
  return {type == "double" ? 8 : 0, 'd'};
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
      if (instruction.opcode == "#dbg_value") mark_variable(split_list(inside(line, line.find('('))));
      if (instruction.opcode == "#dbg_declare") tag_local(split_list(inside(line, line.find('('))));
      if (!instruction.opcode.starts_with('#')) body_.push_back(line);
    }
    return std::move(body_);
  }

 private:
  [[nodiscard]] int index_of(std::string_view node) const {
    return static_cast<int>(leading_number(module_.text(node_number(node), "name"), -1));
  }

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
        const std::vector<std::string_view> record = split_list(inside(line, line.find('(')));
        if (phis.contains(last_word(record[0]))) owners_.insert(index_of(record[1]));
      } else {
        phis.clear();
      }
    }
  }

  // Tags what opt left in memory although it holds no array, such as a struct whose address is passed on.
  void tag_local(const std::vector<std::string_view>& record) {
    const int index = index_of(record[1]);
    const std::string start = fmt::format("  {} = alloca ", last_word(record[0]));
    const auto line = std::ranges::find_if(body_, [&](const std::string& l) { return l.starts_with(start); });
    if (index < 0 || line == body_.end() || record[2] != "!DIExpression()") return;
    const std::vector<std::string> tagged = tagged_alloca(*line, variables_[index].type->bytes, index);
    body_.insert(body_.erase(line), tagged.begin(), tagged.end());
  }

  void mark_variable(const std::vector<std::string_view>& record) {
    const int index = index_of(record[1]);
    if (index < 0) return;
    const std::string_view expression = inside(record[2], record[2].find('('));
    const std::uint64_t offset = leading_number(after(expression, "DW_OP_LLVM_fragment, ")) / 8;
    const Operand operand(record[0]);
    const bool is_plain = expression.empty() || expression.starts_with("DW_OP_LLVM_fragment");
    if (!is_plain || record[0].starts_with('!')) {
      comment(fmt::format("{} ?", index), "", "");
    } else if (operand.type.starts_with('<')) {
      const std::string_view element = after(inside(operand.type, 0), " x ");
      for (std::int64_t lane = 0; lane < leading_number(operand.type.substr(1)); ++lane) {
        const std::string name = fmt::format("%ww.v{}", ++serial_);
        body_.push_back(fmt::format("  {} = extractelement {}, i32 {}", name, record[0], lane));
        mark(index, offset + lane * register_for(element).first, element, name);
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
      comment(fmt::format("{} ?", index), "", "");
    } else if (type.starts_with('i') && !value.starts_with('%')) {
      comment(fmt::format("{} {}", index, leading_number(value)), "", "");
    } else if (value.starts_with('%') && merged_.contains(value) && !owners_.contains(whole)) {
      body_.push_back(fmt::format(
          R"(  %ww.v{} = call {} asm sideeffect "mov.b{} \09$0, $1;\0A// VAR {} $0", "={},{}"({} {}))",
          ++serial_, type, std::max(16U, 8 * bytes), index, constraint, constraint, type, value));
    } else {
      comment(fmt::format("{} $0", index), std::string(1, constraint), fmt::format("{} {}", type, value));
    }
  }

  void comment(std::string_view text, std::string_view constraint, std::string_view argument) {
    body_.push_back(
        fmt::format(R"(  call void asm sideeffect "// VAR {}", "{}"({}))", text, constraint, argument));
  }

  const Function& function_;
  const Module& module_;
  std::vector<SourceVariable>& variables_;

  std::set<std::string_view> merged_;
  std::set<int> owners_;
  std::vector<std::string> body_;
  unsigned serial_ = 0;
};

}  // namespace

std::vector<std::string> tagged_alloca(std::string_view line, std::uint64_t bytes, std::int64_t variable) {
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

void mark_variables(Module& module, std::vector<SourceVariable>& variables) {
  for (Function& function : module.functions)
    function.body = VariableMarker(function, module, variables).run();
}

int part_of_variable(std::vector<SourceVariable>& variables, int index, std::uint64_t offset,
                     std::uint64_t bytes) {
  SourceVariable part = variables[index];
  while (part.type->kind == DataType::Kind::Array || part.type->kind == DataType::Kind::Struct) {
    if (const DataTypePtr element = part.type->element; element && element->bytes > 0) {
      part.name += fmt::format("[{}]", offset / element->bytes);
      offset %= element->bytes;
      part.type = element;
      continue;
    }
    const auto member = std::ranges::find_if(part.type->members, [&](const Member& candidate) {
      return offset >= candidate.offset && offset < candidate.offset + candidate.type->bytes;
    });
    if (member == part.type->members.end()) return -1;
    part.name += "." + member->name;
    offset -= member->offset;
    part.type = DataTypePtr(member->type);
  }
  if (offset != 0 || part.type->bytes != bytes) return -1;
  if (part.name == variables[index].name) return index;
  const auto same = std::ranges::find_if(variables, [&](const SourceVariable& other) {
    return other.line == part.line && other.name == part.name && other.type == part.type &&
           other.file == part.file;
  });
  if (same != variables.end()) return static_cast<int>(same - variables.begin());
  variables.push_back(std::move(part));
  return static_cast<int>(variables.size()) - 1;
}

}  // namespace warpwalk::ir
