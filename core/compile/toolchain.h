// Runs clang, opt and llc, and turns their complaints into diagnostics.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/compile/compile.h"
#include "core/compile/debug_info.h"

namespace warpwalk {

inline constexpr const char* kClang = "clang-19";
inline constexpr const char* kOpt = "opt-19";
inline constexpr const char* kLlc = "llc-19";

// The folder of headers that stand in for the vendors' toolkits.
std::string prelude_folder();
ir::Files files_of(const Source& source);
// Changes when the tools do. Starts no process.
std::string toolchain_identity();

// Such a macro goes on the command line. The others are defined after the prelude, where a user's `T` or `N`
// cannot rename a template's parameter.
bool is_for_headers(std::string_view define);

// CUDA text without the spellings that nvcc takes and clang does not. No line moves.
std::string with_nvcc_habits_mended(std::string_view text);

// Each method throws InputError if its tool is missing, fails, crashes or runs out of time.
class Toolchain {
 public:
  Toolchain(const Source& source, Build build, const Limits& limits);

  // The source as clang is given it.
  [[nodiscard]] std::string input_text() const;
  [[nodiscard]] bool has_host_side() const {
    return source_.language == Language::Cuda || source_.language == Language::Hip;
  }
  // Unoptimised IR. Notes warnings and headers in `compiled`.
  std::string front_end(Compiled& compiled) const;
  // The source with its own headers and macros expanded, and markers that keep its lines.
  std::string preprocess(Compiled& compiled) const;
  // IR for one-line C++ definitions that follow `preamble`. Those that do not compile are left out.
  [[nodiscard]] std::string library(std::string_view preamble, std::vector<std::string> definitions) const;
  enum class Passes : std::uint8_t { Optimise, SimplifyPrelude, MoveToRegisters, NameSpaces };
  [[nodiscard]] std::string middle_end(std::string_view ir, Passes passes) const;
  struct Assembly {
    std::string ptx, machine_code;
  };
  [[nodiscard]] Assembly back_end(std::string_view ir) const;

 private:
  struct Output {
    bool succeeded = false;
    std::string text, messages;
  };
  [[nodiscard]] Output run(const std::vector<std::string>& arguments, std::string_view input) const;
  [[nodiscard]] Output run_or_refuse(const std::vector<std::string>& arguments, std::string_view input) const;
  [[nodiscard]] std::vector<std::string> front_end_arguments() const;
  // Throws clang's errors, or notes its warnings and the headers that it read.
  std::string accept(Output output, Compiled& compiled) const;

  const Source& source_;
  Build build_;
  double seconds_;
  ir::Files files_;
};

}  // namespace warpwalk
