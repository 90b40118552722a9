#include "core/analysis/finding_log.h"

#include <algorithm>

namespace warpwalk {

Finding* FindingLog::open(const ptx::Program& program, std::string_view kind, Cycle when,
                          std::initializer_list<Witness> witnesses) {
  const auto line_of = [&](const Witness& witness) {
    return Line{program.instructions[witness.pc].file, program.instructions[witness.pc].line};
  };
  const Line first = line_of(*witnesses.begin()), last = line_of(*std::prev(witnesses.end()));
  const auto [entry, is_new] =
      known_.try_emplace({std::min(first, last), std::max(first, last), kind}, findings_.size());
  if (!is_new) {
    ++findings_[entry->second].count;
    return nullptr;
  }
  Finding& finding = findings_.emplace_back(Finding{.kind = std::string(kind),
                                                    .file = program.place_of(witnesses.begin()->pc).file,
                                                    .lines = {first.second},
                                                    .witnesses = witnesses,
                                                    .when = when});
  if (last.second != first.second) finding.lines.push_back(last.second);
  return &finding;
}

}  // namespace warpwalk
