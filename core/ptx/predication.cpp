#include "core/ptx/predication.h"

#include <algorithm>
#include <span>

namespace warpwalk::ptx {
namespace {

constexpr int kLongestPredicated = 8;  // In machine instructions.
constexpr Pc kFurthestJoin = 64;       // In PTX's, which keeps the work linear.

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
      const bool is_nested = pc != branch && instruction.is_guarded();
      if (is_nested || instruction.target <= pc || instruction.target > join) return false;
      continue;
    }
    if (!can_be_guarded(instruction)) return false;
    if (!instruction.folded) ++length;
  }
  return length <= kLongestPredicated;
}

std::span<const Instruction> code_of(const Body& body, std::size_t block) {
  return std::span(body.code).subspan(body.blocks[block].first,
                                      body.blocks[block].end - body.blocks[block].first);
}

bool loads_global(const Body& body, std::size_t block) {
  return block < body.blocks.size() && std::ranges::any_of(
                                           code_of(body, block),
                                           [](const Instruction& instruction) {
                                             return instruction.is("ld") && instruction.has("global");
                                           });
}

// Whether the block is the whole of a short `if` that loads, and has no other effect outside its own SM.
bool is_short_load(const Body& body, std::size_t block) {
  if (block == 0 || block + 1 >= body.blocks.size()) return false;
  const BasicBlock& inside = body.blocks[block];
  const Instruction& branch = body.code[inside.first - 1];
  const auto suits_a_guard = [&](const Instruction& instruction) {
    const bool is_plain = instruction.kind == Kind::Compute || instruction.is("ld") ||
                          (instruction.is("st") && instruction.has("shared"));
    return instruction.kind == Kind::Marker ||
           (is_plain && can_be_guarded(instruction) && !instruction.is_guarded() &&
            !instruction.has("sync") && !instruction.semantics.is_volatile &&
            !instruction.semantics.is_strong() && instruction.semantics.async == Async::None &&
            std::ranges::count(instruction.results(), branch.guard.row, &Operand::row) == 0);
  };
  return branch.kind == Kind::Branch && branch.guard.is_register() && branch.target == inside.end &&
         inside.predecessors.size() == 1 && body.blocks[block + 1].predecessors.size() == 2 &&
         loads_global(body, block) && std::ranges::all_of(code_of(body, block), suits_a_guard) &&
         std::ranges::count(code_of(body, block), false, &Instruction::folded) <= kLongestPredicated;
}

bool has_loads_beside(const Body& body, std::size_t block) {
  return loads_global(body, block - 1) || loads_global(body, block + 1) || is_short_load(body, block + 2) ||
         (block >= 2 && is_short_load(body, block - 2));
}

}  // namespace

void guard_short_loads(Body& body) {
  const LiveOut live_out = find_live_registers(body);
  std::vector<Instruction> code;
  std::vector<Pc> moved_to(body.code.size());
  for (std::size_t block = 0; block < body.blocks.size(); ++block) {
    moved_to[body.blocks[block].first] = code.size();
    const std::span<const Instruction> inside = code_of(body, block);
    if (!is_short_load(body, block) || !has_loads_beside(body, block)) {
      code.insert(code.end(), inside.begin(), inside.end());
      continue;
    }
    Operand guard = code.back().guard;
    guard.negated = !guard.negated;
    code.pop_back();
    for (Instruction instruction : inside) {
      if (instruction.kind == Kind::Marker) continue;  // It would speak for the lanes that are left out too.
      instruction.guard = guard;
      instruction.ignores_old_results = std::ranges::none_of(
          instruction.results(),
          [&](const Operand& result) { return std::ranges::count(live_out[block], result.row) != 0; });
      code.push_back(std::move(instruction));
    }
  }
  body.replace_code(std::move(code), moved_to);
}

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
