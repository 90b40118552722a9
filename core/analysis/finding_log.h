// Collects findings, folding repeats, and words the parts that their messages share.
#pragma once

#include <map>
#include <tuple>

#include "core/analysis/finding.h"
#include "core/exec/device.h"
#include "core/exec/location.h"
#include "core/exec/observer.h"

namespace warpwalk {

class FindingLog {
 public:
  // Null for a repeat of this kind at these lines, which is only counted. Otherwise the caller words the new
  // finding. `kind` must be a literal.
  Finding* open(const Plan& plan, std::string_view kind, Cycle when,
                std::initializer_list<Witness> witnesses);

  [[nodiscard]] const std::vector<Finding>& all() const { return findings_; }

 private:
  using Key = std::tuple<int, int, std::string_view>;  // The lines, then the kind.
  std::vector<Finding> findings_;
  std::map<Key, std::size_t> known_;
};

// What every check writes to.
struct Reporter {
  const Plan& plan;
  const Device& device;
  FindingLog& findings;
  FindingLog& notes;

  [[nodiscard]] int line_of(ptx::Pc pc) const { return plan.program().instructions[pc].line; }
  [[nodiscard]] Location locate(Address pointer) const {
    return warpwalk::locate(plan, device.memory, pointer);
  }
  [[nodiscard]] std::string thread_name(const Witness& witness) const;
};

Cycle time_of(const Issue& issue);
std::string_view verb_for(AccessKind kind);  // "reads"

}  // namespace warpwalk
