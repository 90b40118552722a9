// Reads a whole program's files, and loads its host code into this process. Everything throws InputError.
#pragma once

#include <string>
#include <vector>

#include "core/compile/host_code.h"

namespace warpwalk::runtime {

ProgramFile read_program_file(const std::string& file, const Limits& limits);

using MainFunction = int (*)(int, char**, char**);
// Runs the program's constructors.
MainFunction build_and_load(const std::vector<ProgramFile>& files, const Limits& limits);

// Says so where the compiler's complaint is about a part of CUDA that the runtime lacks.
InputError with_unsupported_calls_named(const InputError& error);

}  // namespace warpwalk::runtime
