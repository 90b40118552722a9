// The figures of one access that its picture, its caption and a lesson all use.
#pragma once

#include <string>
#include <vector>

#include "core/base/phrases.h"
#include "core/preset/preset.h"
#include "core/rules/coalescing.h"
#include "core/session/probe.h"

namespace warpwalk {

struct AccessCost {
  std::string unit;               // "sector", "transaction", "pass"
  unsigned count = 0, least = 0;  // Of units: those taken, and the fewest that these lanes could take.
  unsigned bytes_wanted = 0, bytes_moved = 0;

  [[nodiscard]] std::string text() const { return counted(count, unit); }  // "3 sectors"
};

// Both need a record that has an access.
AccessCost cost_of(const Preset& preset, const IssueRecord& record);
// Those of the record's first access; for a filtered texture, of all its corners, each once.
std::vector<Transaction> transactions_of(const IssueRecord& record);

}  // namespace warpwalk
