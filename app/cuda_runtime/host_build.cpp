#include "app/cuda_runtime/host_build.h"

#include <fmt/core.h>

#include "core/base/os_native.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/absent_libraries.h"
#include "core/compile/demangle.h"

namespace warpwalk::runtime {
namespace {

[[noreturn]] void refuse_load(const std::string& problem, const std::string& file) {
  constexpr std::string_view kUndefined = "undefined symbol: ";
  const std::size_t at = problem.find(kUndefined);
  if (at == problem.npos) throw InputError({file}, "the program cannot be loaded: " + problem);
  const std::string name = demangle(problem.substr(at + kUndefined.size()));
  const std::string refusal = refusal_of_name(before(name, "("));
  throw InputError({file}, !refusal.empty() ? refusal
                                            : ticked(name) +
                                                  " is used but never defined; name every source file of the "
                                                  "program, and each library with -l");
}

}  // namespace

ProgramFile read_program_file(const std::string& file, const Limits& limits, bool is_cuda) {
  const std::string ending = ending_of(file);
  const std::optional<Language> language = language_of(file);
  const bool is_cpp = ending == ".cpp" || ending == ".cc" || ending == ".cxx", is_c = ending == ".c";
  if (language != Language::Cuda && language != Language::Hip && !is_cpp && !is_c)
    throw InputError({file},
                     "`exec` takes whole CUDA, HIP or OpenCL programs, in .cu, .hip, .cpp and .c files; "
                     "`warpwalk run` takes a "
                     "kernel or a scene, and the program's own arguments follow `--`");
  ProgramFile read{{file, read_text_file(file, limits)}, is_c};
  const auto holds = [&](const char* text) { return contains(read.source.text, text); };
  read.source.language =
      language.value_or(holds("<hip/") || holds("\"hip/") ? Language::Hip : Language::Cuda);
  read.has_device_code =
      language || (is_cpp && (is_cuda || read.source.language == Language::Hip || holds("__global__") ||
                              holds("<<<") || holds("hipLaunchKernelGGL")));
  return read;
}

std::string build_program(const std::vector<ProgramFile>& files, const std::vector<std::string>& link_flags,
                          const Limits& limits) {
  const os::TemporaryFolder folder;
  return os::file_in_memory(read_file(build_host_library(files, link_flags, folder, limits), ~0ULL, ""));
}

MainFunction load_program(const std::string& library, const std::string& first) {
  std::string problem;
  void* loaded = os::load_library(library, problem);
  if (loaded == nullptr) refuse_load(problem, first);
  void* main = os::find_symbol(loaded, "main");
  if (main == nullptr)
    throw InputError({first}, "the program has no `main`; `warpwalk run` runs a kernel on its own");
  return reinterpret_cast<MainFunction>(main);
}

InputError with_unsupported_calls_named(const InputError& error) {
  std::vector<Diagnostic> diagnostics = error.diagnostics();
  for (Diagnostic& diagnostic : diagnostics)
    for (const std::string_view opening : {"use of undeclared identifier `", "unknown type name `"}) {
      if (!diagnostic.cause.starts_with(opening)) continue;
      const std::size_t end = diagnostic.cause.find('`', opening.size());
      const std::string name = diagnostic.cause.substr(opening.size(), end - opening.size());
      const std::size_t hint = diagnostic.cause.find("; did you mean");
      if (const std::string refusal = refusal_of_name(name);
          !refusal.empty() && !contains(diagnostic.cause, "#include"))
        diagnostic.cause =
            refusal +
            (hint == std::string::npos || absent_library_of_name(name) ? "" : diagnostic.cause.substr(hint));
    }
  return InputError(std::move(diagnostics));
}

}  // namespace warpwalk::runtime
