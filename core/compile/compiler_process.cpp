#include "core/compile/compiler_process.h"

#include <fmt/core.h>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/source_files.h"
#include "core/compile/tools.h"

namespace warpwalk {

std::filesystem::path compiler_program() { return os::own_program().parent_path() / "warpwalk-compiler"; }

CompileAnswer ask_compiler(const CompileRequest& request, const Limits& limits) {
  const std::string file = files_of(request.source).main, program = compiler_program();
  if (!std::filesystem::exists(program))
    throw CompilerMissing({file}, fmt::format("cannot compile: `{}` is not installed", program));
  const ToolOutput output = run_tool({program}, encode(request), file, limits);
  if (!output.succeeded && contains(output.messages, "shared libraries"))
    throw CompilerMissing({file}, "cannot compile: LLVM is not installed (Debian's package is `clang-19`)");
  if (!output.succeeded) {
    const std::string_view reason =
        contains(output.messages, "ERROR: ") ? after(output.messages, "ERROR: ") : output.messages;
    throw InputError({file}, fmt::format("LLVM cannot compile this file: {}", before(reason, "\n")));
  }
  CompileAnswer answer = decode_answer(output.text);
  if (!answer.errors.empty()) throw InputError(std::move(answer.errors));
  return answer;
}

}  // namespace warpwalk
