// Carries a request to the compiler program, as a child process.
#pragma once

#include <filesystem>

#include "core/compile/parcel.h"

namespace warpwalk {

std::filesystem::path compiler_program();  // It lies beside this program, if it was built.

struct CompilerMissing : InputError {
  using InputError::InputError;
};

// These throw InputError if the compiler is missing, crashes or runs out of time.
CompileAnswer answer_of_compiler(const CompileRequest& request, const Limits& limits);
CompileAnswer answer_of_compiler(const Parcel& parcel, const Limits& limits);
// This also throws the answer's errors.
CompileAnswer ask_compiler(const CompileRequest& request, const Limits& limits);

}  // namespace warpwalk
