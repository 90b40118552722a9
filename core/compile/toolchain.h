// Runs clang, opt and llc, each with its options.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/compile/compile.h"
#include "core/compile/source_files.h"

namespace warpwalk {

inline constexpr const char* kClang = "clang-19";
inline constexpr const char* kOpt = "opt-19";
inline constexpr const char* kLlc = "llc-19";

// Changes when the tools do. Starts no process.
std::string toolchain_identity();

// Each method throws InputError if its tool is missing, fails, crashes or runs out of time.
class Toolchain {
 public:
  Toolchain(const Source& source, Build build, const Limits& limits);

  // Unoptimised IR. Notes warnings and headers in `compiled`.
  std::string front_end(Compiled& compiled) const;
  // The source with its own headers and macros expanded, and markers that keep its lines.
  std::string preprocess(Compiled& compiled) const;
  // IR for one-line C++ definitions that follow `preamble`. Those that do not compile are left out.
  [[nodiscard]] std::string library(std::string_view preamble, std::vector<std::string> definitions) const;

  // The optimised build runs the first, and the written build the other three in order.
  enum class Passes : std::uint8_t { Optimise, SimplifyPrelude, MoveToRegisters, InferSpaces };
  [[nodiscard]] std::string middle_end(std::string_view ir, Passes passes) const;

  struct Assembly {
    std::string ptx;
    std::string machine_code;  // llc's dump of the same functions; empty in the written build.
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
  SourceFiles files_;
};

}  // namespace warpwalk
