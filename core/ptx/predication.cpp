#include "core/ptx/predication.h"

#include <span>

namespace warpwalk::ptx {
namespace {

constexpr Pc kLongestPredicated = 8;  // In machine instructions.
constexpr Pc kFurthestJoin = 64;      // In PTX's, which keeps the work linear.

// Division and the math library are subroutines in machine code.
bool can_be_guarded(const Instruction& instruction) {
  return (instruction.kind == Kind::Compute || instruction.is_access()) && !instruction.is("div") &&
         !instruction.is("rem") && !instruction.opcode.starts_with("__");
}

bool is_short_and_simple(std::span<const Instruction> code, Pc branch, Pc join) {
  Pc length = 0;
  for (Pc pc = branch; pc < join; ++pc) {
    const Instruction& instruction = code[pc];
    if (instruction.kind == Kind::Branch) {
      if (instruction.target <= pc || instruction.target > join) return false;
      continue;
    }
    if (!can_be_guarded(instruction)) return false;
    if (!instruction.folded) ++length;
  }
  return length <= kLongestPredicated;
}

}  // namespace

void mark_predicated(Body& body) {
  std::vector<Instruction>& code = body.code;
  for (Pc pc = 0; pc < code.size(); ++pc) {
    const Pc join = code[pc].join;
    if (code[pc].kind != Kind::Branch || !code[pc].is_guarded() || join <= pc || join - pc > kFurthestJoin)
      continue;
    if (!is_short_and_simple(code, pc, join)) continue;
    for (Pc inside = pc; inside < join; ++inside) code[inside].predicated = true;
  }
}

}  // namespace warpwalk::ptx
