// One function between reading and linking, as the passes over it see it.
#pragma once

#include <vector>

#include "core/ptx/control_flow.h"

namespace warpwalk::ptx {

inline constexpr std::string_view kStepMarker = "step";  // The opcode of a marker that is no variable's.

// Targets index `code`, and Operand::row indexes `banks`.
struct Body {
  std::vector<Instruction> code;
  std::vector<Bank> banks;
  std::vector<BasicBlock> blocks;
  std::vector<bool> needs_no_register;  // Machine code would never work its value out.
  std::uint32_t frame_alignment = 0;

  // `moved_to` has the new place of each branch's target.
  void replace_code(std::vector<Instruction> changed, const std::vector<Pc>& moved_to) {
    code = std::move(changed);
    for (Instruction& instruction : code)
      if (instruction.kind == Kind::Branch) instruction.target = moved_to[instruction.target];
    blocks = find_blocks(code);
  }
};

}  // namespace warpwalk::ptx
