// Calls as statements: their parts, and those that the interpreter serves itself.
#pragma once

#include <vector>

#include "core/ptx/linker.h"

namespace warpwalk::ptx {

struct CallTerms {
  std::vector<Term> results, arguments;
  Term callee;
};
CallTerms call_terms(const Statement& call, const Linker& linker);

// Rewrites each call to a function that the interpreter serves as a single statement, such as
// "__nv_sinf %f2, %f1", in place of the stores and loads of its parameters.
std::vector<Statement> inline_library_calls(const std::vector<Statement>& body, const Linker& linker);

}  // namespace warpwalk::ptx
