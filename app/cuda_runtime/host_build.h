// Reads a whole program's files, and loads its host code into this process. Everything throws InputError.
#pragma once

#include <string>
#include <vector>

#include "core/compile/host_code.h"

namespace warpwalk::runtime {

// A C++ file is plain host code, unless it shows device code or `is_cuda` says so.
ProgramFile read_program_file(const std::string& file, const Limits& limits, bool is_cuda);

// Returns the name of a library that lasts as long as this process.
std::string build_program(const std::vector<ProgramFile>& files, const std::vector<std::string>& link_flags,
                          const Limits& limits);
using MainFunction = int (*)(int, char**, char**);
// Runs the program's constructors. Errors name the source file `first`.
MainFunction load_program(const std::string& library, const std::string& first);

// Says so where the compiler's complaint is about a part of CUDA that the runtime lacks.
InputError with_unsupported_calls_named(const InputError& error);

}  // namespace warpwalk::runtime
