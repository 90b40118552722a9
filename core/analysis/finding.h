// A mistake in a kernel, or a piece of advice about it.
#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/types.h"
#include "core/ptx/program.h"

namespace warpwalk {

// One thread's part in a finding.
struct Witness {
  std::uint64_t block = 0;
  std::uint32_t warp = 0, lane = 0;
  ptx::Pc pc = 0;
  AccessKind access = AccessKind::Load;
  Address pointer = 0;  // 0 where no access is involved.
};

struct Finding {
  // out_of_bounds, misaligned, race, barrier_divergence, uninitialized, shuffle_mask, deadlock, endless_loop,
  // assertion, trap, stack_overflow, invalid_access. For notes: uncoalesced, bank_conflict, divergence,
  // low_occupancy, skipped_barrier, demoted and so on.
  std::string kind;
  std::string file;
  std::vector<int> lines;  // The line where it shows comes first.
  std::string message;     // What happened and why.
  std::string fix;
  std::vector<Witness> witnesses;  // Of the first occurrence, the later thread first.
  Cycle when = 0;                  // Of the first occurrence, in the cycle model.
  std::uint64_t count = 1;         // Repeats fold into one finding.
};

}  // namespace warpwalk
