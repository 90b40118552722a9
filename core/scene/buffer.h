// A run's buffers by name, and their contents.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/exec/device_memory.h"

namespace warpwalk {

// A named stretch of device memory: an argument, a texture's texels, or a __device__ or __constant__
// variable.
struct Buffer {
  std::string name;
  Address pointer = 0;
  DataTypePtr element;  // Never null.
  std::uint64_t count = 0;
  std::uint32_t columns = 0;  // The length of a row, where it is a matrix or a picture.
  Space space = Space::Global;
  bool read_only = false;  // To the kernel.
  bool is_variable = false;
  bool filled = false;        // The scene gives it contents other than zeros.
  std::uint64_t texture = 0;  // Its handle, where these are a texture's texels.

  [[nodiscard]] std::uint64_t bytes() const { return count * element->bytes; }
  [[nodiscard]] Buffer as(Scalar type) const;  // The same bytes, taken as numbers of another type.
};

const Buffer* find_buffer(const std::vector<Buffer>& buffers, std::string_view name);
// Forgives letter case, and refuses an unknown name at `place`.
const Buffer& choose_buffer(const std::vector<Buffer>& buffers, const std::string& name, const Place& place);

std::string bytes_of(const Buffer& buffer, const DeviceMemory& memory);
// Every number in order, a struct's members included.
std::vector<double> numbers_of(const Buffer& buffer, const DeviceMemory& memory);

std::string npy_file_name(std::string buffer_name);
// Writes FOLDER/NAME.npy for each.
void save_buffers(const std::vector<Buffer>& buffers, const DeviceMemory& memory, const std::string& folder);

}  // namespace warpwalk
