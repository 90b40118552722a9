// Which instructions of a straight run must stay after which, and by how many cycles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/ptx/program.h"

namespace warpwalk::ptx {

struct DependenceNode {
  struct Edge {
    std::uint32_t later, wait;  // A node, and the cycles that it must wait.
  };
  std::vector<Edge> edges;
  std::uint32_t blockers = 0;  // The edges that lead here.
  std::uint32_t height = 0;    // In cycles, of the longest chain that starts here.
};

// One node for each instruction. The work is quadratic.
std::vector<DependenceNode> find_dependences(std::span<const Instruction> code);

}  // namespace warpwalk::ptx
