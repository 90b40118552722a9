// Carries a request to the compiler program, as a child process.
#pragma once

#include <filesystem>

#include "core/compile/request.h"

namespace warpwalk {

std::filesystem::path compiler_program();  // It lies beside this program, if it was built.

struct CompilerMissing : InputError {
  using InputError::InputError;
};

// Throws InputError with the answer's errors, or if the compiler is missing, crashes or runs out of time.
CompileAnswer ask_compiler(const CompileRequest& request, const Limits& limits);

}  // namespace warpwalk
