// Turns the types in a module's debug metadata into DataTypes.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/data_type.h"
#include "core/compile/ir_module.h"

namespace warpwalk::ir {

class DebugTypes {
 public:
  explicit DebugTypes(const Module& module) : module_(module) {}

  // Null for void, and for a type that is still being read, which breaks cycles.
  DataTypePtr type(int id);
  // An `extern __shared__` array is only declared, so it has no debug information but its IR type.
  DataTypePtr type_of_extern(std::string_view ir_type);

  struct Record {
    DataTypePtr type;
    unsigned align = 0;  // 0 unless the source asks for one.
  };
  // The struct that a type-based alias tag names; a null type if unknown.
  Record record_of_tag(int tag);

  // The node behind any aliases and qualifiers.
  [[nodiscard]] int underlying(int id) const;
  [[nodiscard]] bool is_const(int id) const;

 private:
  DataType derived_type(int id);
  DataType array_type(int id);
  DataType struct_type(int id);

  const Module& module_;
  std::map<int, DataTypePtr> types_;
  std::map<std::string, int, std::less<>> records_;  // By mangled and by plain name; filled on first use.
};

}  // namespace warpwalk::ir
