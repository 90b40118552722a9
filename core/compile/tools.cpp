#include "core/compile/tools.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/os_process.h"
#include "core/base/text.h"

namespace warpwalk {

std::string toolchain_identity() {
  std::string identity;
  for (const char* tool : {kClang, kOpt, kLlc}) {
    std::error_code ignored;  // A missing tool is reported when it is needed.
    const std::filesystem::path path = os::find_program(tool).value_or("");
    identity += fmt::format("{} {} {}\n", tool, std::filesystem::file_size(path, ignored),
                            std::filesystem::last_write_time(path, ignored).time_since_epoch().count());
  }
  return identity;
}

void append(ToolArguments& arguments, std::string_view words) {
  for (const std::string_view word : split(words, ' ')) arguments.emplace_back(word);
}

ToolOutput run_tool(const ToolArguments& arguments, std::string_view input, const std::string& file,
                    const Limits& limits) {
  const std::string& tool = arguments[0];
  if (!os::find_program(tool))
    throw InputError({file}, fmt::format("cannot compile: `{}` is not installed (Debian's package is `{}`)",
                                         tool, tool == kClang ? kClang : "llvm-19"));
  os::ProcessResult result = os::run_process(arguments, input, static_cast<double>(limits.compile_seconds));
  if (result.timed_out)
    throw InputError({file}, fmt::format("`{}` was stopped after {} s; --max-compile-seconds allows more",
                                         tool, limits.compile_seconds));
  if (result.signal != 0 || contains(result.errors, "PLEASE submit a bug report")) {
    const std::string_view reason = before(after(result.errors, "LLVM ERROR: "), "\n");
    throw InputError({file},
                     fmt::format("`{}` crashed on this file{}{}", tool, reason.empty() ? "" : ": ", reason));
  }
  return {result.status == 0, std::move(result.output), std::move(result.errors)};
}

}  // namespace warpwalk
