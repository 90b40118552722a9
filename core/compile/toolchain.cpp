#include "core/compile/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/base/text.h"
#include "core/compile/advice.h"
#include "core/compile/clang_input.h"
#include "core/compile/clang_messages.h"

namespace warpwalk {
namespace {

// Without the path, an installed CUDA toolkit would change the output.
constexpr std::string_view kAnyLanguage =
    "--cuda-path=/nonexistent -S -emit-llvm -o - -O2 -fno-crash-diagnostics -fno-caret-diagnostics "
    "-fno-color-diagnostics -fno-discard-value-names -Xclang -no-enable-noundef-analysis";
constexpr std::string_view kUsersCode =
    "-g -gdwarf-2 -Xclang -debug-info-kind=standalone -fdebug-compilation-dir=/ -Xclang -disable-llvm-passes "
    "-Xclang -new-struct-path-tbaa -Xclang -H -fno-finite-loops -fno-delete-null-pointer-checks "
    "-Wuninitialized -Wno-unknown-pragmas";
constexpr std::string_view kDeviceSide =
    "--cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx78 --cuda-noopt-device-debug";
constexpr std::string_view kAsOpenCl =
    "-x cl -cl-std=CL1.2 --target=nvptx64-nvidia-nvcl -march=sm_80 "
    "-Xclang -cl-ext=+cl_khr_fp16,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics";

constexpr std::string_view kAsLibrary =
    "-x c++ -std=c++17 --target=nvptx64-nvidia-nvcl -march=sm_80 -Xclang -target-feature -Xclang +ptx78 "
    "-nostdinc -fconvergent-functions -fno-exceptions -fno-strict-aliasing -fno-math-errno "
    "-fno-slp-vectorize -fno-vectorize -fno-unroll-loops -fsigned-char -ferror-limit=0 -w";

std::string options_for(Toolchain::Passes passes) {
  // Each round frees what the last one found to be held only by address, such as a lambda's captures.
  const std::string to_registers =
      "instsimplify,sroa<preserve-cfg>,instsimplify,sroa<preserve-cfg>,instsimplify,sroa<preserve-cfg>,"
      "instsimplify";
  switch (passes) {
    case Toolchain::Passes::Optimise:
      // nvcc keeps register tiles out of local memory by unrolling far, and unrolls other loops by 4 or 16,
      // for which 8 stands in. The budget pays for working out the trips of a loop that steps by a constant.
      return "-passes=globaldce,always-inline,function(" + to_registers +
             ",infer-address-spaces),default<O3>,"
             "function(infer-address-spaces,infer-alignment,load-store-vectorizer) -unroll-threshold=3000 "
             "-unroll-runtime -unroll-max-count=8 -scev-cheap-expansion-budget=12 "
             "-unroll-partial-threshold=200 "
             "-vectorize-slp=false -vectorize-loops=false -disable-vector-combine";
    case Toolchain::Passes::SimplifyPrelude:
      return "-passes=globaldce,cgscc(inline<only-mandatory>,function(" + to_registers +
             ",early-cse,simplifycfg)) "
             "-two-entry-phi-node-folding-threshold=16 -phi-node-folding-threshold=8";
    case Toolchain::Passes::MoveToRegisters:
      return "-passes=function(mem2reg),always-inline,function(" + to_registers + "),globaldce";
    case Toolchain::Passes::InferSpaces:
      break;
  }
  return "-passes=infer-address-spaces";
}

// clang declares these operators unasked, but only <new> defines them.
bool lacks_new_or_delete(std::string_view ir) {
  return std::ranges::any_of(lines_of(ir), [](std::string_view line) {
    return line.starts_with("declare ") && (contains(line, " @_Znw") || contains(line, " @_Zna") ||
                                            contains(line, " @_Zdl") || contains(line, " @_Zda"));
  });
}

}  // namespace

Toolchain::Toolchain(const Source& source, Build build, const Limits& limits)
    : source_(source), build_(build), limits_(limits), files_(files_of(source)) {}

ToolOutput Toolchain::run(const ToolArguments& arguments, std::string_view input) const {
  return run_tool(arguments, input, files_.main, limits_);
}

ToolOutput Toolchain::run_or_refuse(const ToolArguments& arguments, std::string_view input) const {
  ToolOutput output = run(arguments, input);
  if (output.succeeded) return output;
  const std::string_view reason =
      contains(output.messages, "error: ") ? after(output.messages, "error: ") : output.messages;
  throw InputError({files_.main},
                   fmt::format("`{}` cannot compile this file: {}", arguments[0], before(reason, "\n")));
}

ToolArguments Toolchain::front_end_arguments() const {
  ToolArguments arguments = {kClang};
  if (source_.language != Language::OpenCl) append(arguments, kCudaDialect);
  append(arguments, source_.language == Language::OpenCl ? kAsOpenCl : kDeviceSide);
  append(arguments, kAnyLanguage);
  append(arguments, kUsersCode);
  if (build_ == Build::Written) append(arguments, "-Xclang -disable-lifetime-markers");
  if (source_.language == Language::Metal)
    append(arguments,
           "-Xclang -cl-single-precision-constant -Wno-duplicate-decl-specifier -Wno-gnu-line-marker");
  const std::string language(name_of(source_.language));
  const std::string headers = files_.prelude + "/" + (source_.language == Language::Hip ? "cuda" : language);
  arguments.insert(arguments.end(),
                   {"-isystem", headers, "-include", fmt::format("{}/{}.h", files_.prelude, language),
                    fmt::format("-D__WW_WARP_WIDTH={}", source_.warp_width)});
  // The text arrives on standard input, whose quoted includes are sought in the working folder.
  std::error_code ignored;
  arguments.push_back("-working-directory=" +
                      (std::filesystem::is_directory(files_.folder, ignored) ? files_.folder : "/"));
  for (const std::string& define : source_.defines)
    if (is_for_headers(define)) arguments.insert(arguments.end(), {"-D", define});
  for (const std::string& folder : absolute_include_folders(source_)) arguments.push_back("-I" + folder);
  arguments.emplace_back("-");
  return arguments;
}

std::string Toolchain::front_end(Compiled& compiled) const {
  const std::string input = clang_input(source_);
  ToolArguments arguments = front_end_arguments();
  // nvcc includes the C library and the runtime's API unasked. They triple the time, so a file that looks
  // like kernels alone is first tried without them.
  ToolOutput output;
  if (!has_host_side(source_.language) || !contains(input, "<<<")) output = run(arguments, input);
  if (has_host_side(source_.language) && (!output.succeeded || lacks_new_or_delete(output.text))) {
    arguments.emplace_back("-D__WW_WHOLE_PROGRAM");
    output = run(arguments, input);
  }
  return accept(std::move(output), compiled);
}

std::string Toolchain::accept(ToolOutput output, Compiled& compiled) const {
  if (!output.succeeded) {
    std::vector<Diagnostic> errors = diagnostics_in(output.messages, "error", files_);
    if (errors.empty())
      errors.push_back({{files_.main}, fmt::format("`{}` failed: {}", kClang, trim(output.messages))});
    throw InputError(with_advice(std::move(errors), source_, files_.main));
  }
  for (Diagnostic& warning : diagnostics_in(output.messages, "warning", files_))
    compiled.warnings.push_back(std::move(warning));
  for (std::string& header : headers_in(output.messages, files_))
    compiled.included_files.push_back(std::move(header));
  return std::move(output.text);
}

std::string Toolchain::preprocess(Compiled& compiled) const {
  ToolArguments arguments = front_end_arguments();
  arguments.insert(arguments.end(), {"-E", "-D__WW_PREPROCESSING"});
  return accept(run(arguments, clang_input(source_)), compiled);
}

std::string Toolchain::library(std::string_view preamble, std::vector<std::string> definitions) const {
  ToolArguments arguments = {kClang};
  append(arguments, kAnyLanguage);
  append(arguments, kAsLibrary);  // After -O2, which would turn the vectorisers back on.
  arguments.insert(arguments.end(), {fmt::format("-D__WW_WARP_WIDTH={}", source_.warp_width), "-isystem",
                                     files_.prelude, "-"});
  const auto text = [&] {
    std::string whole = fmt::format("{}\n#line 1 \"definitions\"\n", preamble);
    for (const std::string& definition : definitions) whole += definition;
    return whole;
  };
  ToolOutput output = run(arguments, text());
  if (output.succeeded) return std::move(output.text);
  for (const std::string_view line : lines_of(output.messages))
    if (line.starts_with("definitions:")) definitions.at(leading_number(after(line, ":")) - 1).clear();
  return run_or_refuse(arguments, text()).text;
}

std::string Toolchain::middle_end(std::string_view ir, Passes passes) const {
  ToolArguments arguments = {kOpt, "-S", "-mcpu=sm_80"};
  append(arguments, options_for(passes));
  return run_or_refuse(arguments, ir).text;
}

Toolchain::Assembly Toolchain::back_end(std::string_view ir) const {
  ToolArguments arguments = {kLlc, "-mcpu=sm_80", "-mattr=+ptx78"};
  append(arguments, build_ == Build::Written ? "-O0 -optimize-regalloc -enable-misched=false"
                                             : "-O3 -fp-contract=fast -print-after=stack-frame-layout");
  ToolOutput output = run_or_refuse(arguments, ir);
  return {std::move(output.text), build_ == Build::Written ? "" : std::move(output.messages)};
}

}  // namespace warpwalk
