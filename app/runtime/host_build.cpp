#include "app/runtime/host_build.h"

#include <fmt/core.h>

#include <filesystem>

#include "core/base/os.h"
#include "core/base/os_native.h"
#include "core/base/phrases.h"
#include "core/base/text_file.h"
#include "core/compile/clang_input.h"
#include "core/compile/demangle.h"
#include "core/compile/toolchain.h"

namespace warpwalk::runtime {
namespace {

using CommandWords = std::vector<std::string>;

bool is_vendor_name(std::string_view name) {
  return name.starts_with("cuda") || name.starts_with("hip") || name.starts_with("cublas") ||
         name.starts_with("curand") ||
         (name.starts_with("cu") && name.size() > 2 && name[2] >= 'A' && name[2] <= 'Z');
}

std::string unsupported(std::string_view name) {
  return ticked(name) + " is not supported by Warpwalk's runtime; docs/whole-programs.md lists what is";
}

void run_compiler(const CommandWords& words, std::string_view input, const std::string& file,
                  const Limits& limits) {
  const os::ProcessResult result = os::run_process(words, input, static_cast<double>(limits.compile_seconds));
  if (result.timed_out)
    throw InputError({file},
                     fmt::format("compiling took over {} seconds; --max-compile-seconds raises the limit",
                                 limits.compile_seconds));
  if (result.status != 0)
    throw InputError({file}, "the host code cannot be built:\n" +
                                 result.errors.substr(0, result.errors.find_last_not_of('\n') + 1));
}

std::string compile_host(const ProgramFile& file, std::size_t index, const os::TemporaryFolder& folder,
                         const Limits& limits) {
  const Source& source = file.source;
  const std::string object = folder.file(fmt::format("{}.o", index)), prelude = prelude_folder();
  CommandWords words = {kClang,
                        "-c",
                        "-O2",
                        "-fPIC",
                        "-w",
                        "-fno-crash-diagnostics",
                        "-ffp-contract=off",
                        "-o",
                        object,
                        "-isystem",
                        prelude + "/cuda",
                        "-iquote",
                        std::filesystem::absolute(source.file).parent_path().string(),
                        "-x",
                        file.is_c ? "c" : "cuda"};
  if (!file.is_c)
    words.insert(words.end(),
                 {"--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent", "-std=c++17",
                  "-fno-strict-return", "-Wno-c++11-narrowing", "-Wno-register", "-Xclang",
                  "-target-sdk-version=12.0", "-Xclang", "-fcuda-allow-variadic-functions",
                  "-D__WW_WHOLE_PROGRAM", fmt::format("-D__WW_WARP_WIDTH={}", source.warp_width), "-include",
                  fmt::format("{}/{}.h", prelude, name_of(source.language))});
  if (file.has_device_code) {
    // In place of the GPU's code, the program carries the number of the module that the runtime holds.
    const std::string mark = folder.file(fmt::format("{}.module", index));
    os::write_atomically(mark, std::to_string(index) + '\0');
    words.insert(words.end(), {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", mark});
  }
  for (const std::string& define : source.defines)
    if (is_for_headers(define)) words.insert(words.end(), {"-D", define});
  for (const std::string& include : source.include_folders) words.insert(words.end(), {"-I", include});
  words.emplace_back("-");
  run_compiler(words, clang_input(source), source.file, limits);
  return object;
}

[[noreturn]] void refuse_load(const std::string& problem, const std::string& file) {
  constexpr std::string_view kUndefined = "undefined symbol: ";
  const std::size_t at = problem.find(kUndefined);
  if (at == problem.npos) throw InputError({file}, "the program cannot be loaded: " + problem);
  const std::string symbol = problem.substr(at + kUndefined.size());
  throw InputError({file}, is_vendor_name(symbol)
                               ? unsupported(symbol)
                               : ticked(demangle(symbol)) +
                                     " is used but never defined; name every source file of the program");
}

}  // namespace

ProgramFile read_program_file(const std::string& file, const Limits& limits) {
  const std::string ending = ending_of(file);
  const std::optional<Language> language = language_of(file);
  const bool is_cpp = ending == ".cpp" || ending == ".cc" || ending == ".cxx", is_c = ending == ".c";
  if (language != Language::Cuda && language != Language::Hip && !is_cpp && !is_c)
    throw InputError(
        {file},
        "`exec` takes whole CUDA or HIP programs, in .cu, .hip, .cpp and .c files; `warpwalk run` takes a "
        "kernel or a scene, and the program's own arguments follow `--`");
  ProgramFile read{{file, read_text_file(file, limits)}, is_c};
  const auto holds = [&](const char* text) { return read.source.text.find(text) != std::string::npos; };
  read.source.language =
      language.value_or(holds("<hip/") || holds("\"hip/") ? Language::Hip : Language::Cuda);
  read.has_device_code =
      language || (is_cpp && (holds("__global__") || holds("<<<") || holds("hipLaunchKernelGGL")));
  return read;
}

MainFunction build_and_load(const std::vector<ProgramFile>& files, const Limits& limits) {
  const os::TemporaryFolder folder;
  const std::string &first = files.at(0).source.file, library = folder.file("program.so");
  CommandWords link = {kClang, "--driver-mode=g++", "-shared", "-pthread", "-Wl,-Bsymbolic", "-o", library};
  for (std::size_t i = 0; i < files.size(); ++i) link.push_back(compile_host(files[i], i, folder, limits));
  run_compiler(link, "", first, limits);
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
      if (is_vendor_name(name))
        diagnostic.cause =
            unsupported(name) + (hint == std::string::npos ? "" : diagnostic.cause.substr(hint));
    }
  return InputError(std::move(diagnostics));
}

}  // namespace warpwalk::runtime
