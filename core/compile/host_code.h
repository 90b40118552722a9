// A whole program's host code, as a library that calls Warpwalk's runtime.
#pragma once

#include <string>
#include <vector>

#include "core/base/os_native.h"
#include "core/compile/compile.h"

namespace warpwalk {

struct ProgramFile {
  Source source;
  bool is_c = false;
  bool has_device_code = false;  // Without, it is plain C or C++.
};

// Returns the library's file in `folder`. When it is loaded, each file with device code registers itself
// under its position in `files`. Throws InputError.
std::string build_host_library(const std::vector<ProgramFile>& files,
                               const std::vector<std::string>& link_flags, const os::TemporaryFolder& folder,
                               const Limits& limits);

}  // namespace warpwalk
