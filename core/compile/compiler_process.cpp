#include "core/compile/compiler_process.h"

#include <fmt/core.h>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/source_files.h"
#include "core/compile/tools.h"

namespace warpwalk {
namespace {

CompileAnswer run_compiler(ToolArguments words, const std::string& input, const Source& source,
                           const Limits& limits) {
  const std::string file = files_of(source).main, program = compiler_program();
  words.insert(words.begin(), program);
  if (!std::filesystem::exists(program))
    throw CompilerMissing({file}, fmt::format("cannot compile: `{}` is not installed", program));
  const ToolOutput output = run_tool(words, input, file, limits);
  if (!output.succeeded && contains(output.messages, "shared libraries"))
    throw CompilerMissing({file}, "cannot compile: LLVM is not installed (Debian's package is `clang-19`)");
  if (!output.succeeded) {
    const std::string_view reason =
        contains(output.messages, "ERROR: ") ? after(output.messages, "ERROR: ") : output.messages;
    throw InputError({file}, fmt::format("LLVM cannot compile this file: {}", before(reason, "\n")));
  }
  return decode_answer(output.text);
}

}  // namespace

std::filesystem::path compiler_program() { return os::own_program().parent_path() / "warpwalk-compiler"; }

CompileAnswer answer_of_compiler(const CompileRequest& request, const Limits& limits) {
  return run_compiler({}, encode(request), request.source, limits);
}

CompileAnswer answer_of_compiler(const Parcel& parcel, const Limits& limits) {
  return run_compiler(
      {kParcelFlag, std::to_string(limits.compile_seconds), std::to_string(limits.memory_bytes)},
      encode(parcel), parcel.request.source, limits);
}

CompileAnswer ask_compiler(const CompileRequest& request, const Limits& limits) {
  CompileAnswer answer = answer_of_compiler(request, limits);
  if (!answer.errors.empty()) throw InputError(std::move(answer.errors));
  return answer;
}

}  // namespace warpwalk
