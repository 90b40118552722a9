// Turns a scene's arguments into device memory and parameter bytes. Everything here throws InputError.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/exec/device_memory.h"
#include "core/exec/launch.h"
#include "core/scene/buffer.h"
#include "core/scene/fill.h"

namespace warpwalk {

class Binder {
 public:
  Binder(DeviceMemory& memory, std::vector<Buffer>& buffers, std::string scene_file, const Limits& limits)
      : memory_(memory), buffers_(buffers), scene_file_(std::move(scene_file)), limits_(limits) {}

  // Gives each parameter of the launch's kernel its argument.
  void bind(const KernelCall& call, const KernelSignature& signature, Launch& launch);
  // `parameter` gives the default type and the space, where the buffer has one.
  Buffer add_buffer(const Argument& argument, const Parameter* parameter);
  void set_variable(const Argument& argument, Buffer variable, const DataType& type);
  // A count of 0 takes a file's own length. Returns the bytes that it wrote.
  std::uint64_t fill(const Fill& fill, const Buffer& buffer, std::uint64_t offset, std::uint64_t count,
                     const Place& place);

  // For each parameter, its argument; null for one that is implied.
  static std::vector<const Argument*> match(const KernelCall& call, const KernelSignature& signature);

 private:
  [[nodiscard]] Filler::Origin origin_of(const Argument& argument) const;
  Buffer& allocate(const Argument& argument, DataTypePtr element, std::uint64_t count, Space space,
                   DataTypePtr seen);
  void write(const Filler& filler, Address at, std::uint64_t element_bytes);
  std::uint64_t add_texture(const Argument& argument);
  std::uint64_t handle_for(const Argument& argument, const Parameter& parameter);
  void encode(const Argument& argument, const Parameter& parameter, std::span<std::byte> bytes);
  void encode_members(const Argument& argument, const DataType& type, std::span<std::byte> bytes);

  DeviceMemory& memory_;
  std::vector<Buffer>& buffers_;
  std::string scene_file_;
  Limits limits_;
};

}  // namespace warpwalk
