// Reads the source's names, types and lines out of a module's debug metadata.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/compile.h"
#include "core/compile/debug_types.h"
#include "core/compile/source_files.h"

namespace warpwalk::ir {

class DebugInfo {
 public:
  DebugInfo(const Module& module, SourceFiles files)
      : module_(module), files_(std::move(files)), types_(module) {}

  // Of a scope, a function or a variable; nothing if it lies outside the user's files.
  [[nodiscard]] std::optional<Place> declared_at(int id) const;
  // The innermost place in the user's files among a location and those it was inlined at.
  [[nodiscard]] std::optional<Place> place_of(int location) const;
  // Whether a variable holds an array that the user declared, at any depth.
  [[nodiscard]] bool holds_array(int variable) const;

  DebugTypes& types() { return types_; }
  std::vector<KernelSignature> kernels();
  std::vector<StaticVariable> statics();
  // The user's local variables, with the node of each.
  std::vector<std::pair<int, SourceVariable>> variables();

 private:
  [[nodiscard]] bool type_holds_array(int type) const;
  [[nodiscard]] std::map<int, int> last_lines() const;
  Parameter parameter(int type, std::string_view ir_parameter);

  const Module& module_;
  SourceFiles files_;
  DebugTypes types_;
};

}  // namespace warpwalk::ir
