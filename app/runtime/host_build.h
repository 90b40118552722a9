// Builds a program's host code into a library that calls Warpwalk's runtime. Everything throws InputError.
#pragma once

#include <string>
#include <vector>

#include "core/compile/compile.h"

namespace warpwalk::runtime {

struct ProgramFile {
  Source source;
  bool is_c = false;
  bool has_device_code = false;
};

ProgramFile read_program_file(const std::string& file, const Limits& limits);

using MainFunction = int (*)(int, char**, char**);
// Each file with device code registers itself under its position in `files`. Runs the program's constructors.
MainFunction build_and_load(const std::vector<ProgramFile>& files, const Limits& limits);

// Says so where the compiler's complaint is about a part of CUDA that the runtime lacks.
InputError with_unsupported_calls_named(const InputError& error);

}  // namespace warpwalk::runtime
