// Arrays of numbers in files: NumPy's NPY, CSV tables, and PNG and JPEG pictures.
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
// Grey or RGB, as it is stored: a camera's note to turn it is not heeded.
NumberArray parse_jpeg(std::string_view bytes, const std::string& file, const Limits& limits = {});
// Rows of numbers, below any rows that have only words. One row or one column makes a flat array.
NumberArray parse_csv(std::string_view bytes, const std::string& file);
// Any kind, told apart by its first bytes, or else by the name's ending.
NumberArray read_array_file(const std::string& file, const Limits& limits = {});
void check_picture_size(std::uint64_t bytes, const std::string& file, const Limits& limits);

// What precedes the data in an NPY file. NumPy has no bf16, whose bits are stored as u16.
std::string npy_header(Scalar type, const std::vector<std::uint64_t>& shape);

}  // namespace warpwalk
