#include "core/compile/clang_input.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/compile/child_launches.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

std::string as_c_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text)
    quoted += c == '"' || c == '\\' || c == '\n' ? fmt::format("\\{:03o}", int{c}) : std::string(1, c);
  return quoted + '"';
}

std::string with_nvcc_habits_mended(std::string_view text) {
  std::string mended;
  for (const std::string_view original : lines_of(text)) {
    std::string line(original);
    // Code formatters space a launch's brackets.
    if (contains(line, "<< <") && !contains(line, "operator")) {
      replace_all(line, "<< <", "<<< ");
      replace_all(line, ">> >", ">>> ");
    }
    // A special register's sign should be doubled in assembly that has operands.
    if (contains(line, "asm") && contains(line, "%0"))
      for (const char* name :
           {"smid", "nsmid", "warpid", "laneid", "lanemask_", "clock", "globaltimer", "tid.", "ctaid."})
        for (const char* lead : {" ", ","})
          replace_all(line, fmt::format("{}%{}", lead, name), fmt::format("{}%%{}", lead, name));
    mended += line + '\n';
  }
  return with_child_launches_as_calls(std::move(mended));
}

// The empty comment keeps a final backslash from joining the next line.
std::string define_directive(std::string_view define) {
  define = before(define, "\n");
  return fmt::format("#define {} {} /**/\n", before(define, "="),
                     contains(define, "=") ? after(define, "=") : "1");
}

}  // namespace

bool is_for_headers(std::string_view define) {
  return define.starts_with('_') || define.starts_with("CL_") || define.starts_with("CUDA_API_") ||
         before(define, "=") == "NDEBUG";
}

std::string late_defines(const Source& source) {
  std::string macros;
  for (const std::string& define : source.defines)
    if (!is_for_headers(define)) macros += define_directive(define);
  return macros;
}

std::string clang_text(const Source& source) {
  return has_host_side(source.language) ? with_nvcc_habits_mended(source.text) : source.text;
}

std::string clang_input(const Source& source) {
  return fmt::format("#line 1 \"<command line>\"\n{}#line 1 {}\n{}\n", late_defines(source),
                     as_c_string(files_of(source).main), clang_text(source));
}

}  // namespace warpwalk
