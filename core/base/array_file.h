// Arrays of numbers in files: NumPy's NPY, and PNG pictures.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/data_type.h"
#include "core/base/limits.h"

namespace warpwalk {

struct NumberArray {
  Scalar type = Scalar::U8;
  std::vector<std::uint64_t> shape;  // The last varies fastest. A picture's is height, width, channels.
  std::string bytes;                 // Little-endian.
  bool picture = false;

  [[nodiscard]] std::uint64_t count() const { return bytes.size() / size_of(type); }
  [[nodiscard]] const std::byte* data() const { return reinterpret_cast<const std::byte*>(bytes.data()); }
};

// These throw InputError, in which `file` names the data.
NumberArray parse_npy(std::string bytes, const std::string& file);
// Palettes are expanded. The values are the file's own, with no gamma applied.
NumberArray parse_png(std::string_view bytes, const std::string& file, const Limits& limits = {});
// Either kind, told apart by its first bytes.
NumberArray read_array_file(const std::string& file, const Limits& limits = {});

// What precedes the data in an NPY file. NumPy has no bf16, whose bits are stored as u16.
std::string npy_header(Scalar type, const std::vector<std::uint64_t>& shape);

}  // namespace warpwalk
