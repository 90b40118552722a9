// Small slips made on purpose in a solution, to show whether its task would catch them.
#pragma once

#include <string>
#include <vector>

namespace warpwalk {

struct Mutant {
  std::string change;  // "line 4: `i < n` as `i <= n`"
  std::string code;
};

// Each drops one barrier, guard or atomic, or moves one bound by one. Some may not compile.
std::vector<Mutant> mutants_of(const std::string& code);

}  // namespace warpwalk
