// Allocates and fills the buffers and textures that a scene describes. Everything here throws InputError.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/scene/buffer.h"
#include "core/scene/fill.h"

namespace warpwalk {

// The argument's `type`, or else what the parameter points to; null if neither says. `parameter` may be null.
DataTypePtr element_for(const Argument& argument, const Parameter* parameter);
[[noreturn]] void refuse_untyped(const Argument& argument);

// The name of the second buffer of an argument with `row_pointers`.
inline std::string row_pointers_name(const std::string& buffer) { return buffer + ".pointers"; }

class BufferMaker {
 public:
  BufferMaker(DeviceMemory& memory, std::vector<Buffer>& buffers, std::string scene_file,
              const Limits& limits)
      : memory_(memory), buffers_(buffers), scene_file_(std::move(scene_file)), limits_(limits) {}

  [[nodiscard]] const std::vector<Buffer>& buffers() const { return buffers_; }

  // `parameter` gives the default type and the space, where the buffer has one.
  Address add_buffer(const Argument& argument, const Parameter* parameter);
  // The argument's buffer, and a second that points to each of its rows. Returns the second.
  Address add_rows(const Argument& argument, const Parameter& parameter);
  std::uint64_t add_texture(const Argument& argument);  // Returns its handle.
  // As many elements as there are in `bytes`.
  Address add_encoded(const Argument& argument, const DataTypePtr& element, const Parameter& parameter,
                      std::span<const std::byte> bytes);

  // `count` elements from byte `offset` on. A count of 0 takes a file's or a list's own length.
  void fill(const Fill& fill, const Buffer& buffer, std::uint64_t offset, std::uint64_t count,
            const Place& place);
  void overwrite(const Buffer& buffer, std::span<const std::byte> bytes);

 private:
  [[nodiscard]] Filler::Origin origin_of(const Argument& argument) const;
  [[nodiscard]] std::optional<NumberArray> file_of(const Argument& argument) const;
  // Findings speak of `seen`, the parameter's own element, whatever type the scene fills it with.
  Buffer& allocate(const Argument& argument, DataTypePtr element, std::uint64_t count, Space space,
                   DataTypePtr seen);
  void write(const Filler& filler, Address at, std::uint64_t element_bytes);

  DeviceMemory& memory_;
  std::vector<Buffer>& buffers_;
  std::string scene_file_;
  Limits limits_;
};

}  // namespace warpwalk
