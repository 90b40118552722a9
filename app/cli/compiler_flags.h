// The flags of nvcc and hipcc, so that a course's own command line works after `warpwalk exec`.
#pragma once

#include <string>
#include <vector>

namespace warpwalk::cli {

// Respells those that matter as options of `exec`, and drops those that do not.
std::vector<std::string> with_compiler_flags_respelled(std::vector<std::string> words);

}  // namespace warpwalk::cli
