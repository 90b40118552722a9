// A talk as one file that opens on any computer.
#pragma once

#include "core/talk/talk.h"

namespace warpwalk {

// With its kernels compiled, it opens where there is no compiler. Without, it is quicker to write.
enum class Kernels : std::uint8_t { Compiled, SourceOnly };

// These throw InputError. Writing refuses a talk that would be too large to open again.
std::string to_yaml(const Talk& talk, Kernels kernels, const Limits& limits = {});
Talk load_talk(const std::string& file, const Limits& limits = {});

}  // namespace warpwalk
