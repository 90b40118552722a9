#include "core/compile/tools.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/os_process.h"
#include "core/base/text.h"

namespace warpwalk {

void append(ToolArguments& arguments, std::string_view words) {
  for (const std::string_view word : split(words, ' ')) arguments.emplace_back(word);
}

std::string with_backticks(std::string text) {
  for (std::size_t open = text.find('\''); open != text.npos; open = text.find('\'', open + 1)) {
    const std::size_t close = text.find('\'', open + 1);
    if (close == text.npos || (open > 0 && is_word_part(text[open - 1]))) continue;
    text[open] = text[close] = '`';
  }
  return text;
}

ToolOutput run_tool(const ToolArguments& arguments, std::string_view input, const std::string& file,
                    const Limits& limits) {
  const std::string tool = std::filesystem::path(arguments[0]).filename();
  if (tool == kClang && !os::find_program(tool))
    throw InputError({file},
                     fmt::format("cannot compile: `{0}` is not installed (Debian's package is `{0}`)", tool));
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
