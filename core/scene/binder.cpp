#include "core/scene/binder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/ptx/address_map.h"
#include "core/scene/implied_arguments.h"
#include "core/scene/signatures.h"

namespace warpwalk {
namespace {

using ArgumentKind = Argument::Kind;
using TypeKind = DataType::Kind;

[[noreturn]] void refuse(const Argument& argument, const std::string& predicate) {
  throw InputError(argument.place, ticked(argument.name) + " " + predicate);
}

void put_handle(const Argument& argument, std::uint64_t handle, std::span<std::byte> bytes) {
  if (bytes.size() < sizeof handle && handle >> 8 * bytes.size() != 0)
    refuse(argument, fmt::format("takes only {}, too few for a pointer; it needs a number",
                                 format_bytes(bytes.size())));
  std::memcpy(bytes.data(), &handle, std::min(bytes.size(), sizeof handle));
}

void put_number(const Argument& argument, Scalar scalar, const Number& number, std::byte* at) {
  if (!write_number(scalar, number, at))
    refuse(argument,
           fmt::format("is of type `{}`, which cannot hold {}", name_of(scalar), to_string(number)));
}

Sampler sampler_of(const TextureSpec& spec) {
  return {spec.normalised,
          spec.linear,
          {static_cast<Addressing>(spec.edge), static_cast<Addressing>(spec.edge_y.value_or(spec.edge))}};
}

DataTypePtr element_for(const Argument& argument, const Parameter* parameter) {
  if (argument.type) return scalar_type(*argument.type);
  const bool known = parameter != nullptr && parameter->type->kind == TypeKind::Pointer;
  if (known && parameter->type->element && parameter->type->element->bytes > 0)
    return parameter->type->element;
  if (known && !parameter->name.empty()) return scalar_type(Scalar::U8);
  return nullptr;
}

[[noreturn]] void refuse_untyped(const Argument& argument) {
  refuse(argument, "needs a `type`, such as `f32`, since no parameter's type says what it holds");
}

// Values that state their own type are laid out as C would; that is all there is to go on in PTX.
void encode_typed_numbers(const Argument& argument, std::span<std::byte> bytes) {
  const unsigned size = size_of(*argument.type);
  if (argument.values.size() * size != bytes.size())
    refuse(argument, fmt::format("gives {}, but the parameter takes {}",
                                 format_bytes(argument.values.size() * size), format_bytes(bytes.size())));
  for (std::size_t i = 0; i < argument.values.size(); ++i)
    put_number(argument, *argument.type, argument.values[i], &bytes[i * size]);
}

void check_member_count(const Argument& argument, const DataType& type, const Layout& layout,
                        std::size_t given) {
  if (given == layout.leaves.size() || (layout.leaves.empty() && given <= 1)) return;
  if (layout.leaves.size() == 1)
    refuse(argument, fmt::format("is one {}, not a list of {}", ticked(type.name), given));
  std::vector<std::string> names;
  for (const Leaf& leaf : layout.leaves)
    names.push_back(leaf.path.substr(leaf.path.starts_with('.') ? 1 : 0));
  refuse(argument,
         fmt::format("is a {}, which needs a list of {} values{}, not {}", ticked(type.name), names.size(),
                     type.kind == TypeKind::Struct ? " (" + list_of(names, "and") + ")" : "", given));
}

void encode_numbers(const Argument& argument, const Parameter& parameter, std::span<std::byte> bytes) {
  const DataType& type = *parameter.type;
  const bool from_ptx = parameter.name.empty();
  if (argument.type && (from_ptx || (type.kind != TypeKind::Scalar &&
                                     argument.values.size() * size_of(*argument.type) == bytes.size())))
    return encode_typed_numbers(argument, bytes);
  if (from_ptx && type.kind == TypeKind::Opaque)
    refuse(argument,
           "needs a type, since PTX does not give its members: write `{type: f32, value: [1, 2]}`, or a list "
           "of such values");
  const Layout layout(type);
  check_member_count(argument, type, layout, argument.values.size());
  for (std::size_t i = 0; i < layout.leaves.size(); ++i) {
    const Leaf& leaf = layout.leaves[i];
    const Number& number = argument.values[i];
    // PTX's .b32 and .b64 carry floats too.
    const bool real_in_bits =
        from_ptx && !number.whole && !is_float(leaf.scalar) && size_of(leaf.scalar) >= 4;
    if (leaf.type->kind == TypeKind::Pointer && number.real != 0)
      refuse(argument,
             fmt::format("{}is a pointer, so it needs a buffer such as `{{count: 256}}`, not a number",
                         leaf.path.empty() ? "" : "has a member " + ticked(leaf.path.substr(1)) + " that "));
    if (leaf.offset + size_of(leaf.scalar) <= bytes.size())
      put_number(argument,
                 real_in_bits ? (size_of(leaf.scalar) == 4 ? Scalar::F32 : Scalar::F64) : leaf.scalar, number,
                 &bytes[leaf.offset]);
  }
}

std::string name_or_position(const KernelSignature& signature, std::size_t index) {
  const std::string& name = signature.parameters[index].name;
  return name.empty() ? fmt::format("arg{}", index) : name;
}

}  // namespace

std::vector<const Argument*> Binder::match(const KernelCall& call, const KernelSignature& signature) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < signature.parameters.size(); ++i)
    names.push_back(name_or_position(signature, i));
  std::vector<const Argument*> matched(names.size());
  const bool unnamed =
      !names.empty() && std::ranges::all_of(signature.parameters, &std::string::empty, &Parameter::name);
  if (call.args_are_listed || unnamed) {
    const std::size_t own = names.size() - std::ranges::count_if(signature.parameters, is_implied);
    if (own != names.size() && call.args.size() == own) {
      for (std::size_t i = 0, given = 0; i < names.size(); ++i)
        if (!is_implied(signature.parameters[i])) matched[i] = &call.args[given++];
      return matched;
    }
    if (call.args.size() != names.size())
      throw InputError(
          call.place,
          fmt::format("{} has {} parameter{}{}, but `args` gives {}", ticked(signature.name), own,
                      own == 1 ? "" : "s", unnamed || names.empty() ? "" : " (" + list_of(names, "and") + ")",
                      call.args.size()));
    for (std::size_t i = 0; i < names.size(); ++i) matched[i] = &call.args[i];
    return matched;
  }
  for (const Argument& argument : call.args) {
    const auto index = position_of_name(names, argument.name);
    if (!index)
      throw InputError(argument.place,
                       fmt::format("{} has no parameter {}{}", ticked(signature.name), ticked(argument.name),
                                   did_you_mean(argument.name, names)));
    if (matched[*index] != nullptr) refuse(argument, "is given twice");
    matched[*index] = &argument;
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < names.size(); ++i)
    if (matched[i] == nullptr) missing.push_back(names[i]);
  if (!missing.empty())
    throw InputError(call.place, fmt::format("`args` lacks {}, which {} takes", list_of(missing, "and"),
                                             ticked(signature.name)));
  return matched;
}

void Binder::bind(const KernelCall& call, const KernelSignature& signature, Launch& launch) {
  const ptx::Program& program = launch.kernel->program;
  const std::vector<const Argument*> arguments = match(call, signature);
  const std::vector<ptx::Slot>& slots = program.functions[0].parameters;
  if (slots.size() != arguments.size())
    throw InputError(call.kernel_place,
                     ticked(signature.name) + " has a parameter of a kind that a scene cannot give");
  launch.parameters.assign(program.parameter_bytes, std::byte{0});
  // References come last, so that one may name a buffer that is listed after it.
  for (const bool references : {false, true})
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] == nullptr) continue;
      const Argument& argument = *arguments[i];
      const Parameter& parameter = signature.parameters[i];
      if ((argument.kind == ArgumentKind::Reference) != references) continue;
      if (parameter.space != Space::Shared) {
        encode(argument, parameter, std::span(launch.parameters).subspan(slots[i].offset, slots[i].bytes));
        continue;
      }
      if (argument.kind != ArgumentKind::Buffer || argument.count == 0)
        refuse(argument, "points into shared memory, so it takes only a size, such as `{count: 256}`");
      const DataTypePtr element = element_for(argument, &parameter);
      if (!element) refuse_untyped(argument);
      const std::uint64_t bytes =
          std::min<std::uint64_t>(argument.count, ~0U) * std::min<std::uint64_t>(element->bytes, 1 << 24);
      launch.shared_arguments.push_back(
          {i, argument.name, parameter.type->element ? parameter.type->element : element, bytes});
    }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto array = arguments[i] == nullptr ? array_described_by(signature.parameters, i) : std::nullopt;
    if (!array) continue;
    Address pointer = 0;
    std::memcpy(&pointer, &launch.parameters[slots[*array].offset], sizeof pointer);
    const auto buffer = std::ranges::find(buffers_, pointer, &Buffer::pointer);
    if (buffer == buffers_.end()) refuse(*arguments[*array], "is an array, so it needs a whole buffer");
    if (is_matrix(signature.parameters, *array) && buffer->columns == 0)
      refuse(*arguments[*array], "has two dimensions, so it needs `columns`");
    const std::uint64_t value = implied_value(signature.parameters[i], *buffer);
    std::memcpy(&launch.parameters[slots[i].offset], &value, sizeof value);
  }
}

void Binder::encode(const Argument& argument, const Parameter& parameter, std::span<std::byte> bytes) {
  const DataType& type = *parameter.type;
  const bool is_value = argument.kind == ArgumentKind::Value || argument.kind == ArgumentKind::Struct;
  if (parameter.by_reference && is_value) {
    const Parameter referred{parameter.name,
                             type.kind == TypeKind::Pointer && type.element ? type.element : parameter.type};
    std::vector<std::byte> value(referred.type->bytes);
    encode(argument, referred, value);
    Buffer& buffer = allocate(argument, referred.type, 1, parameter.space, referred.type);
    buffer.read_only = true;
    std::ignore = memory_.write(buffer.pointer, value);
    return put_handle(argument, buffer.pointer, bytes);
  }
  if (type.kind == TypeKind::Texture && argument.kind != ArgumentKind::Texture &&
      argument.kind != ArgumentKind::Reference)
    refuse(argument, "is a texture, such as `{texture: [64, 64], fill: iota}` or `{texture: picture.png}`");
  if (type.kind == TypeKind::Sampler && argument.kind != ArgumentKind::Sampler)
    refuse(argument, "is a sampler, such as `{sampler: linear, edge: clamp}`");
  if (argument.kind == ArgumentKind::Struct) return encode_members(argument, type, bytes);
  if (argument.kind == ArgumentKind::Value && (type.kind != TypeKind::Pointer || argument.values.size() == 1))
    return encode_numbers(argument, parameter, bytes);
  put_handle(argument, handle_for(argument, parameter), bytes);
}

std::uint64_t Binder::handle_for(const Argument& argument, const Parameter& parameter) {
  const DataType& type = *parameter.type;
  const bool holds_handle = type.kind == TypeKind::Texture || type.kind == TypeKind::Sampler ||
                            (type.bytes == 8 && type.kind != TypeKind::Struct && !is_float(type.scalar));
  if (!holds_handle && type.kind != TypeKind::Pointer && !parameter.by_reference)
    refuse(argument, fmt::format("is of type {}, so it needs {}, not {}", ticked(type.name),
                                 type.kind == TypeKind::Scalar ? "a number" : "a list of its members",
                                 argument.kind == ArgumentKind::Reference ? ticked(argument.target)
                                                                          : "a buffer or a texture"));
  if (argument.kind == ArgumentKind::Sampler) return sampler_of(argument.texture).bits();
  if (argument.kind == ArgumentKind::Texture) {
    if (type.kind == TypeKind::Pointer && !parameter.name.empty())
      refuse(argument, "is a pointer, so it needs a buffer, not a texture");
    return add_texture(argument);
  }
  if (argument.kind == ArgumentKind::Reference) {
    const Buffer& target = choose_buffer(buffers_, argument.target, argument.place);
    if (argument.offset > target.bytes())
      refuse(argument, "has an `offset` past the end of " + ticked(target.name));
    return target.texture != 0 ? target.texture : target.pointer + argument.offset;
  }
  if (argument.pinned)
    refuse(argument, "cannot be `pinned`: only the `buffers` of a scene with `steps` have a host copy");
  if (argument.kind == ArgumentKind::Buffer) return add_buffer(argument, &parameter).pointer;
  Argument listed = argument;
  listed.fill.pattern = argument.values;
  return add_buffer(listed, &parameter).pointer;
}

void Binder::encode_members(const Argument& argument, const DataType& type, std::span<std::byte> bytes) {
  const bool described = type.kind != TypeKind::Opaque;
  const Layout layout(described ? type : DataType{});
  if (described) check_member_count(argument, type, layout, argument.members.size());
  if (described && layout.leaves.empty()) return;
  std::uint64_t end = 0;
  for (std::size_t i = 0; i < argument.members.size(); ++i) {
    Argument member = argument.members[i];
    member.name = argument.name + (described ? layout.leaves[i].path : fmt::format(".{}", i));
    Parameter parameter{described ? member.name : ""};
    if (described) {
      parameter.type = std::make_shared<DataType>(*layout.leaves[i].type);
    } else if (member.kind != ArgumentKind::Value) {
      parameter.type = scalar_type(Scalar::U64);
    } else {
      if (!member.type)
        refuse(member, "needs a type, as in `{type: i32, value: 7}`, since PTX does not give one");
      parameter.type = scalar_type(*member.type, static_cast<std::uint32_t>(member.values.size()));
    }
    const std::uint64_t offset =
        described ? layout.leaves[i].offset : round_up(end, size_of(parameter.type->scalar));
    end = offset + parameter.type->bytes;
    if (end > bytes.size()) refuse(member, "lies past the end of the parameter");
    encode(member, parameter, bytes.subspan(offset, parameter.type->bytes));
  }
}

Filler::Origin Binder::origin_of(const Argument& argument) const {
  return {argument.name, argument.place, scene_file_, limits_};
}

Buffer& Binder::allocate(const Argument& argument, DataTypePtr element, std::uint64_t count, Space space,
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

void Binder::write(const Filler& filler, Address at, std::uint64_t element_bytes) {
  const std::uint64_t stride = std::max<std::uint64_t>(1, 4 * DeviceMemory::kPageBytes / element_bytes);
  std::vector<std::byte> stretch;
  for (std::uint64_t first = 0; first < filler.count(); first += stride) {
    stretch.resize(std::min(stride, filler.count() - first) * element_bytes);
    filler.make(first, stretch);
    std::ignore = memory_.write(at + first * element_bytes, stretch);
  }
}

Buffer Binder::add_buffer(const Argument& argument, const Parameter* parameter) {
  if (argument.kind == ArgumentKind::Texture) {
    add_texture(argument);
    return buffers_.back();
  }
  DataTypePtr element = element_for(argument, parameter);
  std::optional<NumberArray> file;
  if (argument.fill.kind == Fill::Kind::File) file = read_fill_file(argument.fill, origin_of(argument));
  if (!element && !file) refuse_untyped(argument);
  if (!element) element = scalar_type(file->type);
  const Filler filler(argument.fill, *element, argument.count, origin_of(argument), std::move(file));
  // Findings speak of the parameter's own elements, whatever type the scene fills it with.
  const DataTypePtr seen =
      parameter != nullptr && parameter->type->element ? parameter->type->element : element;
  Buffer& buffer = allocate(argument, element, filler.count(),
                            parameter != nullptr ? parameter->space : Space::Global, seen);
  buffer.read_only = parameter != nullptr && parameter->read_only;
  if (buffer.columns == 0) buffer.columns = filler.columns();
  buffer.filled = !filler.all_zero();
  if (buffer.filled) write(filler, buffer.pointer, element->bytes);
  return buffer;
}

std::uint64_t Binder::add_texture(const Argument& argument) {
  TextureSpec spec = argument.texture;
  std::optional<NumberArray> file;
  if (argument.fill.kind == Fill::Kind::File) {
    file = read_fill_file(argument.fill, origin_of(argument));
    const std::vector<std::uint64_t>& shape = file->shape;
    const std::uint64_t channels = shape.size() == 3 ? shape[2] : 1;
    if (spec.width == 0 &&
        (shape.empty() || shape.size() > 3 || channels > 4 || file->count() == 0 || file->count() > 1U << 30))
      refuse(argument, "needs an array whose shape is (width), (height, width) or (height, width, channels)");
    if (spec.width == 0) {
      spec.width = static_cast<std::uint32_t>(shape[shape.size() > 1 ? 1 : 0]);
      spec.height = static_cast<std::uint32_t>(shape.size() > 1 ? shape[0] : 0);
    }
    if (spec.channels == 0) spec.channels = static_cast<std::uint32_t>(channels >= 3 ? 4 : channels);
  }
  const Scalar scalar = argument.type.value_or(file && file->type != Scalar::F64 ? file->type : Scalar::F32);
  if (size_of(scalar) > 4 || scalar == Scalar::BF16)
    refuse(argument, fmt::format("cannot hold `{}`: no texture does", name_of(scalar)));
  if (spec.normalised_values && (is_float(scalar) || size_of(scalar) > 2))
    refuse(argument, "can have `normalised_values` only with a `type` of 8 or 16 bits, such as `u8`");
  if (spec.linear && !is_float(scalar) && !spec.normalised_values)
    refuse(argument,
           "holds whole numbers, which cannot be filtered; give it `type: f32` or `normalised_values: true`");
  const std::uint32_t channels = std::max(spec.channels, 1U);
  const DataTypePtr texel = scalar_type(scalar, channels);
  const Filler filler(argument.fill, *texel, std::uint64_t{spec.width} * std::max(spec.height, 1U),
                      origin_of(argument), std::move(file));
  Buffer& buffer = allocate(argument, texel, filler.count(), Space::Texture, texel);
  buffer.columns = spec.height != 0 ? spec.width : 0;
  buffer.filled = !filler.all_zero();
  if (buffer.filled) write(filler, buffer.pointer, texel->bytes);
  return buffer.texture = memory_.add_texture({buffer.pointer, spec.width, spec.height, 0, channels, scalar,
                                               spec.normalised_values, sampler_of(spec)});
}

void Binder::set_variable(const Argument& argument, Buffer variable, const DataType& type) {
  const bool is_array = type.kind == TypeKind::Array || type.kind == TypeKind::Opaque;
  const bool is_filled = argument.kind == ArgumentKind::Buffer
                             ? type.kind != TypeKind::Pointer
                             : argument.kind == ArgumentKind::Value && is_array;
  if (!is_filled) {
    std::vector<std::byte> bytes(variable.bytes());
    encode(argument, {argument.name, std::make_shared<DataType>(type)}, bytes);
    std::ignore = memory_.write(variable.pointer, bytes);
    return;
  }
  if (!argument.type && type.kind == TypeKind::Opaque) refuse_untyped(argument);
  Buffer view = variable;
  if (argument.type) view.element = scalar_type(*argument.type);
  view.count = variable.bytes() / view.element->bytes;
  const bool listed = argument.kind == ArgumentKind::Value;
  // As in C, a list gives the first elements and leaves the rest.
  const std::uint64_t count =
      argument.count != 0 || (listed && argument.values.size() > 1) ? argument.count : view.count;
  fill(listed ? Fill{Fill::Kind::Pattern, argument.values} : argument.fill, view, 0, count, argument.place);
}

std::uint64_t Binder::fill(const Fill& fill, const Buffer& buffer, std::uint64_t offset, std::uint64_t count,
                           const Place& place) {
  const Filler filler(fill, *buffer.element, count, {buffer.name, place, scene_file_, limits_});
  const std::uint64_t bytes = filler.count() * buffer.element->bytes;
  if (offset > buffer.bytes() || bytes > buffer.bytes() - offset)
    throw InputError(place, fmt::format("{} holds {} elements, too few for the {} that are given",
                                        ticked(buffer.name), with_commas(buffer.count),
                                        with_commas(offset / buffer.element->bytes + filler.count())));
  write(filler, buffer.pointer + offset, buffer.element->bytes);
  return bytes;
}

}  // namespace warpwalk
