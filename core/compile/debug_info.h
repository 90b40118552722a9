// Reads the source's names, types and lines out of a module's debug metadata.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/compile.h"
#include "core/compile/ir_module.h"

namespace warpwalk::ir {

// Tells the user's files from the prelude's and the system's, and names them as the user would.
struct Files {
  std::string main, folder, prelude;

  [[nodiscard]] bool is_users(std::string_view path) const;
  [[nodiscard]] std::string resolve(std::string_view path) const;
};

class DebugInfo {
 public:
  DebugInfo(const Module& module, Files files) : module_(module), files_(std::move(files)) {}

  // Of a scope, a function or a variable; nothing if it lies outside the user's files.
  [[nodiscard]] std::optional<Place> declared_at(int id) const;
  // The innermost place in the user's files among a location and those it was inlined at.
  [[nodiscard]] std::optional<Place> place_of(int location) const;
  // Whether a variable holds an array that the user declared, at any depth.
  [[nodiscard]] bool holds_array(int variable) const;

  DataTypePtr type(int id);
  struct Record {
    DataTypePtr type;
    unsigned align = 0;  // 0 unless the source asks for one.
  };
  // The struct that a type-based alias tag names; a null type if unknown.
  Record record_of_tag(int tag);

  std::vector<KernelSignature> kernels();
  std::vector<StaticVariable> statics();
  // The user's local variables, with the node of each.
  std::vector<std::pair<int, SourceVariable>> variables();

 private:
  [[nodiscard]] int underlying(int type) const;
  [[nodiscard]] bool is_const(int type) const;
  [[nodiscard]] bool type_holds_array(int type) const;
  [[nodiscard]] std::map<int, int> last_lines() const;
  DataType derived_type(int id);
  DataType array_type(int id);
  DataType struct_type(int id);
  DataTypePtr type_of_extern(std::string_view ir_type);
  Parameter parameter(int type, std::string_view ir_parameter);

  const Module& module_;
  Files files_;
  std::map<int, DataTypePtr> types_;                 // Null while a type is being read, which breaks cycles.
  std::map<std::string, int, std::less<>> records_;  // By mangled and by plain name; filled on first use.
};

// The scalar that fills every part of a type, if there is just one.
std::optional<Scalar> uniform_scalar(const DataType& type);

}  // namespace warpwalk::ir
