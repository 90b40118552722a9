// The steps from device code to PTX, each with its options for clang, opt or llc.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/compile/compile.h"
#include "core/compile/source_files.h"
#include "core/compile/tools.h"

namespace warpwalk {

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
  [[nodiscard]] ToolOutput run(const ToolArguments& arguments, std::string_view input) const;
  [[nodiscard]] ToolOutput run_or_refuse(const ToolArguments& arguments, std::string_view input) const;
  [[nodiscard]] ToolArguments front_end_arguments() const;
  // Throws clang's errors, or notes its warnings and the headers that it read.
  std::string accept(ToolOutput output, Compiled& compiled) const;

  const Source& source_;
  Build build_;
  Limits limits_;
  SourceFiles files_;
};

}  // namespace warpwalk
