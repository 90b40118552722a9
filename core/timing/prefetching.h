// Hints to the computer's own caches, which a full chip far outgrows. They change speed, never a result.
#pragma once

#include <span>
#include <vector>

#include "core/timing/costs.h"

namespace warpwalk {

// For each instruction, the lines of the computer's memory that issuing it is likely to use.
class PrefetchTable {
 public:
  struct Line {
    std::uint32_t array : 2;  // A bank of the warp's registers, or after those its scoreboard.
    std::uint32_t byte : 30;
    bool operator==(const Line&) const = default;
  };

  PrefetchTable(const Plan& plan, const Costs& costs);

  [[nodiscard]] std::span<const Line> lines_for(ptx::Pc pc) const {
    return {lines_.data() + starts_[pc], lines_.data() + starts_[pc + 1]};
  }

 private:
  void list_lines(const Plan& plan, const Costs& costs, ptx::Pc first);

  std::vector<Line> lines_;
  std::vector<std::uint32_t> starts_ = {0};  // By Pc, and then the end.
};

}  // namespace warpwalk
