#include "core/analysis/finding_log.h"

#include <fmt/core.h>

#include <algorithm>

namespace warpwalk {

std::string position_text(Dim3 size, std::uint64_t index) {
  const Dim3 at = size.position_of(index);
  if (size.z > 1) return fmt::format("({}, {}, {})", at.x, at.y, at.z);
  return size.y > 1 ? fmt::format("({}, {})", at.x, at.y) : std::to_string(at.x);
}

std::string thread_name(const Plan& plan, std::uint64_t block, std::uint32_t warp, std::uint32_t lane) {
  return fmt::format("thread {} of block {}",
                     position_text(plan.launch.block, std::uint64_t{warp} * plan.warp_width + lane),
                     position_text(plan.launch.grid, block));
}

Finding* FindingLog::open(const Plan& plan, std::string_view kind, Cycle when,
                          std::initializer_list<Witness> witnesses) {
  const ptx::Program& program = plan.program();
  const int first = program.instructions[witnesses.begin()->pc].line,
            last = program.instructions[(witnesses.end() - 1)->pc].line;
  const auto [entry, is_new] =
      known_.try_emplace({std::min(first, last), std::max(first, last), kind}, findings_.size());
  if (!is_new) {
    ++findings_[entry->second].count;
    return nullptr;
  }
  Finding& finding = findings_.emplace_back(Finding{.kind = std::string(kind),
                                                    .file = program.place_of(witnesses.begin()->pc).file,
                                                    .lines = {first},
                                                    .witnesses = witnesses,
                                                    .when = when});
  if (last != first) finding.lines.push_back(last);
  return &finding;
}

std::string Reporter::thread_name(const Witness& witness) const {
  return warpwalk::thread_name(plan, witness.block, witness.warp, witness.lane);
}

Cycle time_of(const Issue& issue) { return issue.timing != nullptr ? issue.timing->now : 0; }

std::string_view verb_for(AccessKind kind) {
  return kind == AccessKind::Load ? "reads" : kind == AccessKind::Store ? "writes" : "atomically updates";
}

}  // namespace warpwalk
