// Starts LLVM's programs, and says so when one is missing, crashes or takes too long.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.h"

namespace warpwalk {

inline constexpr const char* kClang = "clang-19";
inline constexpr const char* kOpt = "opt-19";
inline constexpr const char* kLlc = "llc-19";

// Changes when the tools do. Starts no process.
std::string toolchain_identity();

// CUDA as nvcc takes it, with no toolkit, for the host's side and the device's alike.
inline constexpr std::string_view kCudaDialect =
    "-x cuda -nocudainc -nocudalib -std=c++17 -fno-strict-return -Wno-c++11-narrowing -Wno-register "
    "-Xclang -target-sdk-version=12.0 -Xclang -fcuda-allow-variadic-functions";

using ToolArguments = std::vector<std::string>;
void append(ToolArguments& arguments, std::string_view words);  // They are parted by spaces.

struct ToolOutput {
  bool succeeded = false;
  std::string text, messages;
};
// Throws InputError, which names the user's `file`. A tool that only finds fault with its input returns.
ToolOutput run_tool(const ToolArguments& arguments, std::string_view input, const std::string& file,
                    const Limits& limits);

}  // namespace warpwalk
