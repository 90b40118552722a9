#include "core/analysis/finding_log.h"

#include <algorithm>

namespace warpwalk {

Finding* FindingLog::open(const ptx::Program& program, std::string_view kind, Cycle when,
                          std::initializer_list<Witness> witnesses) {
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

}  // namespace warpwalk
