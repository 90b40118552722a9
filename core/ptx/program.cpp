#include "core/ptx/program.h"

#include <algorithm>

namespace warpwalk::ptx {

bool lists(std::string_view allowed, std::string_view word) {
  while (!allowed.empty()) {
    const std::string_view entry = allowed.substr(0, allowed.find(' '));
    if (entry == word || (entry.ends_with("::") && word.starts_with(entry))) return true;
    allowed.remove_prefix(std::min(entry.size() + 1, allowed.size()));
  }
  return false;
}

bool Instruction::has(std::string_view modifier) const {
  for (std::size_t dot = opcode.find('.'); dot != std::string::npos; dot = opcode.find('.', dot + 1)) {
    const std::string_view rest = std::string_view(opcode).substr(dot + 1);
    if (rest.substr(0, rest.find_first_of(".:")) == modifier) return true;
  }
  return false;
}

const Function& Program::function_at(Pc pc) const {
  return *std::ranges::find_if(functions, [&](const Function& function) { return pc < function.end; });
}

bool Program::reads(Special special) const {
  return std::ranges::any_of(instructions, [&](const Instruction& instruction) {
    return std::ranges::any_of(instruction.operands, [&](const Operand& operand) {
      return operand.bank == Bank::Special && operand.special == special;
    });
  });
}

}  // namespace warpwalk::ptx
