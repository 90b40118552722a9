#include "core/scene/buffer_maker.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

// What the scene leaves open, the file decides.
void take_shape_from(const NumberArray& file, const Argument& argument, TextureSpec& spec) {
  const std::vector<std::uint64_t>& shape = file.shape;
  const std::uint64_t channels = shape.size() == 3 ? shape[2] : 1;
  if (spec.channels == 0) spec.channels = static_cast<std::uint32_t>(channels >= 3 ? 4 : channels);
  if (spec.width != 0) return;
  if (shape.empty() || shape.size() > 3 || channels > 4 || file.count() == 0 || file.count() > 1U << 30)
    refuse(argument, "needs an array whose shape is (width), (height, width) or (height, width, channels)");
  spec.width = static_cast<std::uint32_t>(shape[shape.size() > 1 ? 1 : 0]);
  spec.height = static_cast<std::uint32_t>(shape.size() > 1 ? shape[0] : 0);
}

void check_texel_type(const Argument& argument, Scalar scalar) {
  const TextureSpec& spec = argument.texture;
  if (size_of(scalar) > 4 || scalar == Scalar::BF16)
    refuse(argument, fmt::format("cannot hold `{}`: no texture does", name_of(scalar)));
  if (spec.normalised_values && (is_float(scalar) || size_of(scalar) > 2))
    refuse(argument, "can have `normalised_values` only with a `type` of 8 or 16 bits, such as `u8`");
  if (spec.sampler.linear && !is_float(scalar) && !spec.normalised_values)
    refuse(argument,
           "holds whole numbers, which cannot be filtered; give it `type: f32` or `normalised_values: true`");
}

}  // namespace

DataTypePtr element_for(const Argument& argument, const Parameter* parameter) {
  if (argument.type) return scalar_type(*argument.type);
  const bool known = parameter != nullptr && parameter->type->kind == DataType::Kind::Pointer;
  if (known && parameter->type->element && parameter->type->element->bytes > 0)
    return parameter->type->element;
  if (known && !parameter->name.empty()) return scalar_type(Scalar::U8);
  return nullptr;
}

void refuse_untyped(const Argument& argument) {
  refuse(argument, "needs a `type`, such as `f32`, since no parameter's type says what it holds");
}

Filler::Origin BufferMaker::origin_of(const Argument& argument) const {
  return {argument.name, argument.place, scene_file_, limits_};
}

std::optional<NumberArray> BufferMaker::file_of(const Argument& argument) const {
  if (argument.fill.kind != Fill::Kind::File) return std::nullopt;
  return read_fill_file(argument.fill, origin_of(argument));
}

Buffer& BufferMaker::allocate(const Argument& argument, DataTypePtr element, std::uint64_t count, Space space,
                              DataTypePtr seen) {
  constexpr std::uint64_t kLargestBuffer = 1ULL << (ptx::kDeviceWindowBits - 2);
  Buffer buffer{argument.name, 0, std::move(element), count, argument.columns, space};
  std::uint64_t total = buffer.bytes();
  for (const Buffer& other : buffers_) total += other.bytes();
  if (total > limits_.memory_bytes)
    refuse(argument,
           fmt::format("brings the buffers to {}, more than the limit of {}; --max-memory raises it",
                       format_bytes(total), format_bytes(limits_.memory_bytes)));
  if (buffer.bytes() > kLargestBuffer)
    refuse(argument,
           "is larger than " + format_bytes(kLargestBuffer) + ", the most that one buffer can hold");
  if (buffer.columns != 0 && count % buffer.columns != 0)
    refuse(argument, fmt::format("has {} elements, which do not make whole rows of {} `columns`",
                                 with_commas(count), buffer.columns));
  for (int copy = 2; find_buffer(buffers_, buffer.name) != nullptr; ++copy)
    buffer.name = fmt::format("{}_{}", argument.name, copy);
  buffer.pointer = memory_.allocate(buffer.name, buffer.bytes(), std::move(seen), space);
  return buffers_.emplace_back(std::move(buffer));
}

void BufferMaker::write(const Filler& filler, Address at, std::uint64_t element_bytes) {
  const std::uint64_t stride = std::max<std::uint64_t>(1, 4 * DeviceMemory::kPageBytes / element_bytes);
  std::vector<std::byte> stretch;
  for (std::uint64_t first = 0; first < filler.count(); first += stride) {
    stretch.resize(std::min(stride, filler.count() - first) * element_bytes);
    filler.make(first, stretch);
    std::ignore = memory_.write(at + first * element_bytes, stretch);
  }
}

Address BufferMaker::add_buffer(const Argument& argument, const Parameter* parameter) {
  DataTypePtr element = element_for(argument, parameter);
  std::optional<NumberArray> file = file_of(argument);
  if (!element && !file) refuse_untyped(argument);
  if (!element) element = scalar_type(file->type);
  const Filler filler(argument.fill, *element, argument.count, origin_of(argument), std::move(file));
  const DataTypePtr seen =
      parameter != nullptr && parameter->type->element ? parameter->type->element : element;
  Buffer& buffer = allocate(argument, element, filler.count(),
                            parameter != nullptr ? parameter->space : Space::Global, seen);
  buffer.read_only = parameter != nullptr && parameter->read_only;
  if (buffer.columns == 0) buffer.columns = filler.columns();
  buffer.filled = !filler.all_zero();
  if (buffer.filled) write(filler, buffer.pointer, element->bytes);
  return buffer.pointer;
}

Address BufferMaker::add_rows(const Argument& argument, const Parameter& parameter) {
  const DataTypePtr declared = parameter.type->element;  // Null for a `void*`, and in PTX.
  if (declared && declared->kind != DataType::Kind::Pointer)
    refuse(argument,
           fmt::format("is of type {}, so it cannot have `row_pointers`", ticked(parameter.type->name)));
  const Parameter row{parameter.name, declared};
  add_buffer(argument, declared ? &row : nullptr);
  const Buffer matrix = buffers_.back();
  if (matrix.columns == 0) refuse(argument, "has `row_pointers`, so it needs `columns`");
  std::vector<Address> pointers;
  for (std::uint64_t first = 0; first < matrix.count; first += matrix.columns)
    pointers.push_back(matrix.pointer + first * matrix.element->bytes);
  const DataTypePtr pointer_type = declared ? declared : scalar_type(Scalar::U64);
  Buffer& table = allocate({.name = row_pointers_name(matrix.name), .place = argument.place}, pointer_type,
                           pointers.size(), parameter.space, pointer_type);
  table.filled = table.read_only = true;
  overwrite(table, std::as_bytes(std::span(pointers)));
  return table.pointer;
}

std::uint64_t BufferMaker::add_texture(const Argument& argument) {
  TextureSpec spec = argument.texture;
  std::optional<NumberArray> file = file_of(argument);
  if (file) take_shape_from(*file, argument, spec);
  const Scalar scalar = argument.type.value_or(file && file->type != Scalar::F64 ? file->type : Scalar::F32);
  check_texel_type(argument, scalar);
  const std::uint32_t channels = std::max(spec.channels, 1U);
  const DataTypePtr texel = scalar_type(scalar, channels);
  const Filler filler(argument.fill, *texel,
                      std::uint64_t{spec.width} * std::max(spec.height, 1U) * std::max(spec.depth, 1U),
                      origin_of(argument), std::move(file));
  Buffer& buffer = allocate(argument, texel, filler.count(), Space::Texture, texel);
  buffer.columns = spec.height != 0 ? spec.width : 0;
  buffer.filled = !filler.all_zero();
  if (buffer.filled) write(filler, buffer.pointer, texel->bytes);
  buffer.texture = memory_.add_texture({buffer.pointer, spec.width, spec.height, 0, channels, scalar,
                                        spec.normalised_values, spec.sampler, spec.depth});
  return buffer.texture;
}

Address BufferMaker::add_encoded(const Argument& argument, const DataTypePtr& element,
                                 const Parameter& parameter, std::span<const std::byte> bytes) {
  Buffer& buffer = allocate(argument, element, bytes.size() / element->bytes, parameter.space, element);
  buffer.read_only = parameter.read_only;
  buffer.filled = !parameter.by_reference;  // Such a value travels with the launch.
  overwrite(buffer, bytes);
  return buffer.pointer;
}

void BufferMaker::fill(const Fill& fill, const Buffer& buffer, std::uint64_t offset, std::uint64_t count,
                       const Place& place) {
  const Filler filler(fill, *buffer.element, count, {buffer.name, place, scene_file_, limits_});
  const std::uint64_t bytes = filler.count() * buffer.element->bytes;
  if (offset > buffer.bytes() || bytes > buffer.bytes() - offset)
    throw InputError(place, fmt::format("{} holds {} elements, too few for the {} that are given",
                                        ticked(buffer.name), with_commas(buffer.count),
                                        with_commas(offset / buffer.element->bytes + filler.count())));
  write(filler, buffer.pointer + offset, buffer.element->bytes);
}

void BufferMaker::overwrite(const Buffer& buffer, std::span<const std::byte> bytes) {
  std::ignore = memory_.write(buffer.pointer, bytes);
}

}  // namespace warpwalk
