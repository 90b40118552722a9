#include "core/compile/toolchain.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/advice.h"

namespace warpwalk {
namespace {

using Arguments = std::vector<std::string>;

// Without the path, an installed CUDA toolkit would change the output.
constexpr std::string_view kAnyLanguage =
    "--cuda-path=/nonexistent -S -emit-llvm -o - -O2 -fno-crash-diagnostics -fno-caret-diagnostics "
    "-fno-color-diagnostics -fno-discard-value-names -Xclang -no-enable-noundef-analysis";
constexpr std::string_view kUsersCode =
    "-g -gdwarf-2 -Xclang -debug-info-kind=standalone -fdebug-compilation-dir=/ -Xclang -disable-llvm-passes "
    "-Xclang -new-struct-path-tbaa -Xclang -H -fno-finite-loops -fno-delete-null-pointer-checks "
    "-Wuninitialized -Wno-unknown-pragmas";
constexpr std::string_view kAsCuda =
    "-x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_80 --cuda-feature=+ptx78 -std=c++17 "
    "--cuda-noopt-device-debug -fno-strict-return -Wno-c++11-narrowing -Wno-register "
    "-Xclang -target-sdk-version=12.0 -Xclang -fcuda-allow-variadic-functions";
constexpr std::string_view kAsOpenCl =
    "-x cl -cl-std=CL1.2 --target=nvptx64-nvidia-nvcl -march=sm_80 "
    "-Xclang -cl-ext=+cl_khr_fp16,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics";

constexpr std::string_view kAsLibrary =
    "-x c++ -std=c++17 --target=nvptx64-nvidia-nvcl -march=sm_80 -Xclang -target-feature -Xclang +ptx78 "
    "-nostdinc "
    "-fconvergent-functions -fno-exceptions -fno-strict-aliasing -fno-math-errno -fno-slp-vectorize "
    "-fno-vectorize -fno-unroll-loops -fsigned-char -ferror-limit=0 -w";

// Each round frees what the last one found to be held only by address, such as a lambda's captures.
#define WARPWALK_TO_REGISTERS                                                                        \
  "instsimplify,sroa<preserve-cfg>,instsimplify,sroa<preserve-cfg>,instsimplify,sroa<preserve-cfg>," \
  "instsimplify"

// By Passes. nvcc keeps register tiles out of local memory by unrolling far, and unrolls other loops by 4
// or 16, for which 8 stands in. The budget pays for working out the trips of a loop that steps by a constant.
constexpr std::string_view kPasses[] = {
    "-passes=globaldce,always-inline,function(" WARPWALK_TO_REGISTERS
    ",infer-address-spaces),default<O3>,"
    "function(infer-address-spaces,infer-alignment,load-store-vectorizer) -unroll-threshold=3000 "
    "-unroll-runtime -unroll-max-count=8 -scev-cheap-expansion-budget=12 "
    "-unroll-partial-threshold=200 -vectorize-slp=false -vectorize-loops=false -disable-vector-combine",
    "-passes=globaldce,cgscc(inline<only-mandatory>,function(" WARPWALK_TO_REGISTERS
    ",early-cse,simplifycfg)) "
    "-two-entry-phi-node-folding-threshold=16 -phi-node-folding-threshold=8",
    "-passes=function(mem2reg),always-inline,function(" WARPWALK_TO_REGISTERS "),globaldce",
    "-passes=infer-address-spaces"};

void append(Arguments& arguments, std::string_view words) {
  for (; !words.empty(); words = after(words, " ")) arguments.emplace_back(before(words, " "));
}

// Reads "file:line:column" from the end, since a file's name may hold colons.
Place place_in(std::string_view text) {
  Place place;
  for (int* part : {&place.column, &place.line}) {
    const std::size_t colon = text.rfind(':');
    if (colon == text.npos || leading_number(text.substr(colon + 1), -1) < 0) break;
    *part = static_cast<int>(leading_number(text.substr(colon + 1)));
    text = text.substr(0, colon);
  }
  if (place.line == 0) std::swap(place.line, place.column);
  place.file = text;
  return place;
}

// clang quotes code with apostrophes, and Warpwalk with backticks.
std::string with_backticks(std::string_view message) {
  std::string text(message);
  for (std::size_t open = text.find('\''); open != text.npos; open = text.find('\'', open + 1)) {
    const std::size_t close = text.find('\'', open + 1);
    if (close == text.npos || (open > 0 && is_word_part(text[open - 1]))) continue;
    text[open] = text[close] = '`';
  }
  return text;
}

// A complaint about a line of the prelude moves to the user's line that led there.
std::vector<Diagnostic> diagnostics_in(std::string_view messages, std::string_view severity,
                                       const ir::Files& files) {
  std::vector<Diagnostic> found;
  Place includer{files.main};
  bool wants_place = false;
  for (const std::string_view line : lines_of(messages)) {
    if (line.starts_with("In file included from ")) {
      const Place place = place_in(line.substr(22, line.size() - 23));
      if (place.line > 0 && files.is_users(place.file)) includer = {files.resolve(place.file), place.line};
      continue;
    }
    std::string_view kind;
    std::size_t at = line.npos;
    for (const std::string_view mark : {": fatal error: ", ": error: ", ": warning: ", ": note: "})
      if (line.find(mark) < at) at = line.find(kind = mark);
    if (at == line.npos) continue;
    Place place = place_in(line.substr(0, at));
    const bool is_users = place.line > 0 && files.is_users(place.file);
    place.file = files.resolve(place.file);
    if (kind == ": note: ") {
      if (is_users && !found.empty() && found.back().cause.starts_with("no matching function") &&
          !contains(found.back().cause, "__host__") && contains(line, "call to __host__ function from"))
        found.back().cause += ", a __host__ function";
      if (wants_place && is_users) found.back().place = place;
      wants_place = wants_place && !is_users;
    } else if (contains(kind, severity)) {
      found.push_back({is_users ? place : includer, with_backticks(line.substr(at + kind.size()))});
      wants_place = !is_users;
    } else {
      wants_place = false;
    }
  }
  // A template is complained of once more for each instance.
  std::set<std::string> seen;
  std::erase_if(found,
                [&](const Diagnostic& diagnostic) { return !seen.insert(to_string(diagnostic)).second; });
  return found;
}

std::string as_c_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text)
    quoted += c == '"' || c == '\\' || c == '\n' ? fmt::format("\\{:03o}", int{c}) : std::string(1, c);
  return quoted + '"';
}

}  // namespace

std::string prelude_folder() {
  std::error_code ignored;  // clang says so if the folder is missing.
  return std::filesystem::weakly_canonical(os::data_folder() / "assets/prelude", ignored).string();
}

ir::Files files_of(const Source& source) {
  const std::string main = source.file.empty() ? "kernel" : source.file;
  return {main, std::filesystem::absolute(main).parent_path().string(), prelude_folder()};
}

bool is_for_headers(std::string_view define) {
  return define.starts_with('_') || define.starts_with("CL_") || before(define, "=") == "NDEBUG";
}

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

std::string with_nvcc_habits_mended(std::string_view text) {
  std::string mended;
  for (const std::string_view original : lines_of(text)) {
    std::string line(original);
    if (contains(line, "<< <") &&
        !contains(line, "operator")) {  // Code formatters space a launch's brackets.
      replace_all(line, "<< <", "<<< ");
      replace_all(line, ">> >", ">>> ");
    }
    if (contains(line, "asm") && contains(line, "%0"))  // A special register's sign should be doubled.
      for (const char* name :
           {"smid", "nsmid", "warpid", "laneid", "lanemask_", "clock", "globaltimer", "tid.", "ctaid."})
        for (const char* lead : {" ", ","})
          replace_all(line, fmt::format("{}%{}", lead, name), fmt::format("{}%%{}", lead, name));
    (mended += line) += '\n';
  }
  return mended;
}

Toolchain::Toolchain(const Source& source, Build build, const Limits& limits)
    : source_(source),
      build_(build),
      seconds_(static_cast<double>(limits.compile_seconds)),
      files_(files_of(source)) {}

Toolchain::Output Toolchain::run(const Arguments& arguments, std::string_view input) const {
  const std::string& tool = arguments[0];
  if (!os::find_program(tool))
    throw InputError({files_.main},
                     fmt::format("cannot compile: `{}` is not installed (Debian's package is `{}`)", tool,
                                 tool == kClang ? kClang : "llvm-19"));
  os::ProcessResult result = os::run_process(arguments, input, seconds_);
  if (result.timed_out)
    throw InputError(
        {files_.main},
        fmt::format("`{}` was stopped after {} s; --max-compile-seconds allows more", tool, seconds_));
  if (result.signal != 0 || contains(result.errors, "PLEASE submit a bug report")) {
    const std::string_view reason = before(after(result.errors, "LLVM ERROR: "), "\n");
    throw InputError({files_.main},
                     fmt::format("`{}` crashed on this file{}{}", tool, reason.empty() ? "" : ": ", reason));
  }
  return {result.status == 0, std::move(result.output), std::move(result.errors)};
}

Toolchain::Output Toolchain::run_or_refuse(const Arguments& arguments, std::string_view input) const {
  Output output = run(arguments, input);
  if (output.succeeded) return output;
  const std::string_view reason =
      contains(output.messages, "error: ") ? after(output.messages, "error: ") : output.messages;
  throw InputError({files_.main},
                   fmt::format("`{}` cannot compile this file: {}", arguments[0], before(reason, "\n")));
}

Arguments Toolchain::front_end_arguments() const {
  Arguments arguments = {kClang};
  append(arguments, source_.language == Language::OpenCl ? kAsOpenCl : kAsCuda);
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
  for (const std::string& folder : source_.include_folders)
    arguments.push_back("-I" + std::filesystem::absolute(folder.empty() ? "." : folder).string());
  arguments.emplace_back("-");
  return arguments;
}

std::string Toolchain::input_text() const {
  std::string text = source_.text;
  if (has_host_side()) text = with_nvcc_habits_mended(text);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::string macros;
  for (const std::string& define : source_.defines)
    if (!is_for_headers(define))
      macros += fmt::format("#define {} {} /**/\n", before(before(define, "\n"), "="),
                            contains(define, "=") ? before(after(define, "="), "\n") : "1");
  return fmt::format("#line 1 \"<command line>\"\n{}#line 1 {}\n{}\n", macros, as_c_string(files_.main),
                     text);
}

std::string Toolchain::front_end(Compiled& compiled) const {
  const std::string input = input_text();
  Arguments arguments = front_end_arguments();
  // nvcc includes the C library and the runtime's API unasked. They triple the time, so a file that looks
  // like kernels alone is first tried without them.

  Output output;
  if (!has_host_side() || !contains(input, "<<<")) output = run(arguments, input);
  if (has_host_side() && !output.succeeded) {
    arguments.emplace_back("-D__WW_WHOLE_PROGRAM");
    output = run(arguments, input);
  }
  return accept(std::move(output), compiled);
}

std::string Toolchain::accept(Output output, Compiled& compiled) const {
  if (!output.succeeded) {
    std::vector<Diagnostic> errors = diagnostics_in(output.messages, "error", files_);
    if (errors.empty())
      errors.push_back({{files_.main}, fmt::format("`{}` failed: {}", kClang, trim(output.messages))});
    throw InputError(with_advice(std::move(errors), source_, files_.main));
  }
  for (Diagnostic& warning : diagnostics_in(output.messages, "warning", files_))
    compiled.warnings.push_back(std::move(warning));
  for (const std::string_view line : lines_of(output.messages)) {
    const std::string_view dots = before(line, " ");
    if (dots.empty() || dots.find_first_not_of('.') != dots.npos || !files_.is_users(after(line, " ")))
      continue;
    std::string header = files_.resolve(after(line, " "));
    replace_all(header, "\\\"", "\"");
    replace_all(header, "\\\\", "\\");
    if (std::ranges::count(compiled.included_files, header) == 0) compiled.included_files.push_back(header);
  }
  return std::move(output.text);
}

std::string Toolchain::preprocess(Compiled& compiled) const {
  Arguments arguments = front_end_arguments();
  arguments.insert(arguments.end(), {"-E", "-D__WW_PREPROCESSING"});
  return accept(run(arguments, input_text()), compiled);
}

std::string Toolchain::library(std::string_view preamble, std::vector<std::string> definitions) const {
  Arguments arguments = {kClang};
  append(arguments, kAnyLanguage);
  append(arguments, kAsLibrary);  // After -O2, which would turn the vectorisers back on.
  arguments.insert(arguments.end(), {fmt::format("-D__WW_WARP_WIDTH={}", source_.warp_width), "-isystem",
                                     files_.prelude, "-"});
  for (const std::string& define : source_.defines)
    if (define.starts_with("CL_GLOBAL_OFFSET=") || define.starts_with("CL_WORK_DIM=")) {
      if (after(define, "=").find_first_not_of("0123456789, ") != std::string::npos ||
          std::ranges::count(define, ',') > 2)
        throw InputError({files_.main},
                         fmt::format("the define `{}` takes only whole numbers, up to three", define));
      arguments.push_back("-D" + define);
    }
  const auto text = [&] {
    std::string whole = fmt::format("{}\n#line 1 \"definitions\"\n", preamble);
    for (const std::string& definition : definitions) whole += definition;
    return whole;
  };
  Output output = run(arguments, text());
  if (output.succeeded) return std::move(output.text);
  for (const std::string_view line : lines_of(output.messages))
    if (line.starts_with("definitions:")) definitions.at(leading_number(after(line, ":")) - 1).clear();
  return run_or_refuse(arguments, text()).text;
}

std::string Toolchain::middle_end(std::string_view ir, Passes passes) const {
  Arguments arguments = {kOpt, "-S", "-mcpu=sm_80"};
  append(arguments, kPasses[static_cast<std::size_t>(passes)]);
  return run_or_refuse(arguments, ir).text;
}

Toolchain::Assembly Toolchain::back_end(std::string_view ir) const {
  Arguments arguments = {kLlc, "-mcpu=sm_80", "-mattr=+ptx78"};
  append(arguments, build_ == Build::Written ? "-O0 -optimize-regalloc -enable-misched=false"
                                             : "-O3 -fp-contract=fast -print-after=stack-frame-layout");
  Output output = run_or_refuse(arguments, ir);
  return {std::move(output.text), build_ == Build::Written ? "" : std::move(output.messages)};
}

}  // namespace warpwalk
