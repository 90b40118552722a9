// Where the numbers lie inside a value of some type.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/data_type.h"

namespace warpwalk {

DataTypePtr scalar_type(Scalar scalar, std::uint32_t width = 1);  // Wider ones are arrays.
bool leads_to_pointers(const DataType& type);  // It points to pointers, or to structs that hold some.

// One number, pointer or texture inside a value.
struct Leaf {
  std::uint64_t offset = 0;
  Scalar scalar = Scalar::U8;
  const DataType* type = nullptr;
  std::string path;  // ".position.x"
};

// The leaves of a type in order. A union counts as its first member, and an opaque type as bytes.
struct Layout {
  explicit Layout(const DataType& type);

  std::uint64_t bytes = 0;
  std::vector<Leaf> leaves;
  Scalar stored = Scalar::U8;  // The leaves' common type, or else bytes: what an NPY file holds.
  bool packed = false;         // Nothing but `stored` numbers, with no padding.
};

}  // namespace warpwalk
