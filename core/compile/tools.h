// Starts a compiler, and says so when it is missing, crashes or takes too long.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.h"

namespace warpwalk {

inline constexpr const char* kClang = "clang-19";  // For the host's side of a whole program.

// CUDA as nvcc takes it, with no toolkit, for the host's side and the device's alike.
inline constexpr std::string_view kCudaDialect =
    "-x cuda -nocudainc -nocudalib -std=c++17 -fno-strict-return -Wno-c++11-narrowing -Wno-register "
    "-Xclang -target-sdk-version=12.0 -Xclang -fcuda-allow-variadic-functions";

using ToolArguments = std::vector<std::string>;
void append(ToolArguments& arguments, std::string_view words);  // They are parted by spaces.

// clang quotes code with apostrophes, and Warpwalk with backticks.
std::string with_backticks(std::string text);

struct ToolOutput {
  bool succeeded = false;
  std::string text, messages;
};
// Throws InputError, which names the user's `file`. A tool that only finds fault with its input returns.
ToolOutput run_tool(const ToolArguments& arguments, std::string_view input, const std::string& file,
                    const Limits& limits);

}  // namespace warpwalk
