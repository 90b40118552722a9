// One plain sentence on what has just happened and why, from the engine's state and events.
#pragma once

#include <array>
#include <string>

#include "core/session/frame.h"

namespace warpwalk {

// The first four are ever closer looks at one place.
enum class View : std::uint8_t { Chip, Multiprocessor, Warp, Lane, Memory, Spaces, Host };
inline constexpr std::array<std::string_view, 7> kViewKeys{"chip",   "multiprocessor", "warp", "lane",
                                                           "memory", "spaces",         "host"};

std::string caption(const Frame& frame, View view);
bool is_matrix_product(const ptx::Instruction& instruction);

// The figures of one access that both its picture and its caption use.
struct AccessCost {
  std::string unit;  // "sector", "transaction", "pass"
  unsigned count = 0, least = 0;
  unsigned bytes_wanted = 0, bytes_moved = 0;
};
AccessCost cost_of(const Preset& preset, const IssueRecord& record);
// Those of the record's first access; for a filtered texture, of all its corners, each once.
std::vector<Transaction> transactions_of(const IssueRecord& record);

}  // namespace warpwalk
