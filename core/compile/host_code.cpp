#include "core/compile/host_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/absent_libraries.h"
#include "core/compile/clang_input.h"
#include "core/compile/source_files.h"
#include "core/compile/tools.h"

namespace warpwalk {
namespace {

// Findings name the host's lines.
constexpr std::string_view kWithLines =
    "-gdwarf-4 -gline-tables-only -fdebug-info-for-profiling -fno-optimize-sibling-calls";
// nvcc does not optimise host code unless asked, and programs rely on what that makes of undefined behaviour.
constexpr std::string_view kAsIfUnoptimised =
    "-ffp-contract=off -fwrapv -fno-strict-aliasing -fno-delete-null-pointer-checks -fno-finite-loops "
    "-fno-strict-return";

// Each line of the form "file:line:column: error: cause".
std::vector<Diagnostic> errors_in(std::string_view messages) {
  std::vector<Diagnostic> errors;
  for (const std::string_view line : lines_of(messages)) {
    const std::string_view place =
        before(line, contains(line, ": fatal error: ") ? ": fatal error: " : ": error: ");
    const std::vector<std::string_view> parts = split(place, ':');
    if (place == line || parts.size() != 3) continue;
    errors.push_back({{std::string(parts[0]), static_cast<int>(leading_number(parts[1])),
                       static_cast<int>(leading_number(parts[2]))},
                      with_backticks(std::string(after(line, "error: ")))});
  }
  return errors;
}

[[noreturn]] void refuse_host_code(const ToolOutput& output, const std::string& file) {
  if (std::vector<Diagnostic> errors = errors_in(output.messages); !errors.empty())
    throw InputError(std::move(errors));
  throw InputError({file}, fmt::format("the host code cannot be built:\n{}", trim(output.messages)));
}

bool uses_openmp(const ProgramFile& file) {
  return contains(file.source.text, "omp.h>") || contains(file.source.text, "\"omp.h");
}

ToolArguments host_arguments(const ProgramFile& file, std::size_t index, const os::TemporaryFolder& folder) {
  const Source& source = file.source;
  const std::string& prelude = prelude_folder();
  ToolArguments arguments = {kClang,
                             "-isystem",
                             prelude + "/cuda",
                             "-idirafter",
                             folder.file("absent"),
                             "-iquote",
                             std::filesystem::absolute(source.file).parent_path().string()};
  append(arguments, "-c -O2 -fPIC -Wno-everything -fno-crash-diagnostics -fno-caret-diagnostics");
  append(arguments, kWithLines);
  append(arguments, kAsIfUnoptimised);
  append(arguments, file.has_device_code ? kCudaDialect : file.is_c ? "-x c" : "-x c++ -std=gnu++17");
  if (!source.standard.empty()) arguments.push_back("-std=" + source.standard);
  if (uses_openmp(file)) arguments.emplace_back("-fopenmp");
  if (file.has_device_code) {
    // In place of the GPU's code, the program carries the number of the module that the runtime holds.
    const std::string mark = folder.file(fmt::format("{}.module", index));
    os::write_atomically(mark, std::to_string(index) + '\0');
    append(arguments, "--cuda-host-only --cuda-path=/nonexistent -D__WW_WHOLE_PROGRAM");
    arguments.insert(arguments.end(), {fmt::format("-D__WW_WARP_WIDTH={}", source.warp_width), "-include",
                                       fmt::format("{}/{}.h", prelude, name_of(source.language)), "-Xclang",
                                       "-fcuda-include-gpubinary", "-Xclang", mark});
    if (source.cuda_arch != 0)
      append(arguments, fmt::format("-D__CUDA_ARCH_LIST__={} -D__WW_NVIDIA", source.cuda_arch));
  }
  for (const std::string& define : source.defines)
    if (is_for_headers(define)) arguments.insert(arguments.end(), {"-D", define});
  for (const std::string& include : source.include_folders)
    arguments.insert(arguments.end(), {"-I", include});
  return arguments;
}

std::string compile_host(const ProgramFile& file, std::size_t index, const os::TemporaryFolder& folder,
                         const Limits& limits) {
  const std::string object = folder.file(fmt::format("{}.o", index));
  ToolArguments arguments = host_arguments(file, index, folder);
  arguments.insert(arguments.end(), {"-o", object, "-"});
  for (;;) {
    const ToolOutput output = run_tool(arguments, clang_input(file.source), file.source.file, limits);
    if (output.succeeded) return object;
    const std::string_view header = before(after(output.messages, "fatal error: '"), "' file not found");
    const std::string stand_in = folder.file("absent/" + std::string(header));
    if (!absent_library_of_header(header) || contains(header, "..") || std::filesystem::exists(stand_in))
      refuse_host_code(output, file.source.file);
    os::write_atomically(stand_in, "");
  }
}

}  // namespace

std::string build_host_library(const std::vector<ProgramFile>& files,
                               const std::vector<std::string>& link_flags, const os::TemporaryFolder& folder,
                               const Limits& limits) {
  const std::string library = folder.file("program.so");
  ToolArguments link = {kClang, "--driver-mode=g++", "-shared", "-pthread", "-Wl,-Bsymbolic", "-o", library};
  // The runtime hears of these first: see app/cuda_runtime/api_files.cpp.
  link.emplace_back(
      "-Wl,--wrap=read,--wrap=write,--wrap=fread,--wrap=fwrite,--wrap=_ZNSi4readEPcl,--wrap=_"
      "ZNSo5writeEPKcl");
  for (std::size_t i = 0; i < files.size(); ++i) link.push_back(compile_host(files[i], i, folder, limits));
  if (std::ranges::any_of(files, uses_openmp)) link.emplace_back("-fopenmp");
  link.insert(link.end(), link_flags.begin(), link_flags.end());
  const std::string& first = files.at(0).source.file;
  if (const ToolOutput output = run_tool(link, "", first, limits); !output.succeeded)
    refuse_host_code(output, first);
  return library;
}

}  // namespace warpwalk
