// Turns a scene's arguments into the bytes of parameters and variables. Everything here throws InputError.
#pragma once

#include <span>

#include "core/exec/launch.h"
#include "core/scene/buffer_maker.h"

namespace warpwalk {

class Binder {
 public:
  explicit Binder(BufferMaker maker) : maker_(std::move(maker)) {}

  // Gives each parameter of the launch's kernel its argument.
  void bind(const KernelCall& call, const KernelSignature& signature, Launch& launch);
  // `variable` is a copy, since setting a pointer adds a buffer.
  void set_variable(const Argument& argument, Buffer variable, const DataTypePtr& type);

 private:
  void encode(const Argument& argument, const Parameter& parameter, std::span<std::byte> bytes);
  void encode_members(const Argument& argument, const DataType& type, std::span<std::byte> bytes);
  void encode_ptx_members(const Argument& argument, std::span<std::byte> bytes);
  void encode_member(const Argument& member, const Parameter& parameter, std::uint64_t offset,
                     std::span<std::byte> bytes);
  // A buffer of pointers, or of structs that hold some, from a list of their members.
  Address add_listed_elements(const Argument& argument, const Parameter& parameter);
  std::uint64_t handle_for(const Argument& argument, const Parameter& parameter);

  BufferMaker maker_;
};

}  // namespace warpwalk
