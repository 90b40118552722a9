// Instructions that the interpreter runs as several simpler ones. Each function throws InputError, naming
// `file`.
#pragma once

#include <string>
#include <vector>

#include "core/ptx/module.h"

namespace warpwalk::ptx {

// `cp.async` becomes a load and a store, so that every instruction makes one kind of access.
std::vector<Statement> lower_async_copy(const Statement& copy, const std::string& file);

struct JumpTables {
  std::map<std::string, std::vector<Term>> labels;  // Of each `.branchtargets`.
  std::size_t cases_left = 100'000;  // Many jumps through one long list would grow far beyond their text.
};

// `brx.idx` becomes a chain of comparisons, so that every branch has two sides.
std::vector<Statement> lower_jump_table(const Statement& jump, JumpTables& tables, const std::string& file);

}  // namespace warpwalk::ptx
