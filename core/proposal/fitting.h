// Fits a guessed launch to what its trials show: the grid to the data, and each buffer to its accesses.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/proposal/trial.h"

namespace warpwalk {

struct Guess {
  KernelCall call;
  std::uint64_t length = 0;        // Of the data, as the numbers among the arguments give it.
  std::uint64_t slip = 1;          // A store this far past it is taken for a mistake.
  std::set<std::string> paddable;  // The buffers that may be given elements before their pointer.
};

struct Fitted {
  KernelCall call;
  TrialRun trial;
  std::vector<std::string> remarks;
  std::uint64_t longest = 0;  // Of the buffers that it uses, in elements.
};

// Where the kernel's own guard leaves the blocks past some point idle, ends the grid there and returns true.
bool fit_grid(TrialBench& bench, KernelCall& call);

Fitted fit_buffers(TrialBench& bench, const Guess& guess, TrialKind kind);

}  // namespace warpwalk
