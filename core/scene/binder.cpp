#include "core/scene/binder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/base/phrases.h"
#include "core/scene/argument_matching.h"
#include "core/scene/implied_arguments.h"

namespace warpwalk {
namespace {

using ArgumentKind = Argument::Kind;
using TypeKind = DataType::Kind;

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
    Scalar scalar = leaf.scalar;
    if (from_ptx && !number.whole && size_of(scalar) >= 4)
      scalar = size_of(scalar) == 4 ? Scalar::F32 : Scalar::F64;
    if (leaf.type->kind == TypeKind::Pointer && number.real != 0)
      refuse(argument,
             fmt::format("{}is a pointer, so it needs a buffer such as `{{count: 256}}`, not a number",
                         leaf.path.empty() ? "" : "has a member " + ticked(leaf.path.substr(1)) + " that "));
    if (leaf.offset + size_of(leaf.scalar) <= bytes.size())
      put_number(argument, scalar, number, &bytes[leaf.offset]);
  }
}

SharedArgument shared_argument(std::size_t index, const Argument& argument, const Parameter& parameter) {
  if (argument.kind != ArgumentKind::Buffer || argument.count == 0 || argument.row_pointers)
    refuse(argument, "points into shared memory, so it takes only a size, such as `{count: 256}`");
  const DataTypePtr element = element_for(argument, &parameter);
  if (!element) refuse_untyped(argument);
  // Capped so that the product cannot wrap. The launch refuses far less.
  const std::uint64_t bytes =
      std::min<std::uint64_t>(argument.count, ~0U) * std::min<std::uint64_t>(element->bytes, 1 << 24);
  return {index, argument.name, parameter.type->element ? parameter.type->element : element, bytes};
}

std::span<std::byte> parameter_bytes(Launch& launch, std::size_t index) {
  const ptx::Slot& slot = launch.kernel->program.functions[0].parameters[index];
  return std::span(launch.parameters).subspan(slot.offset, slot.bytes);
}

// Those that were left out describe the buffers that the others were given.
void set_implied_parameters(std::span<const Argument* const> arguments, std::span<const Parameter> parameters,
                            const std::vector<Buffer>& buffers, Launch& launch) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto array = arguments[i] == nullptr ? array_described_by(parameters, i) : std::nullopt;
    if (!array) continue;
    Address pointer = 0;
    std::memcpy(&pointer, parameter_bytes(launch, *array).data(), sizeof pointer);
    const auto buffer = std::ranges::find(buffers, pointer, &Buffer::pointer);
    if (buffer == buffers.end()) refuse(*arguments[*array], "is an array, so it needs a whole buffer");
    if (is_matrix(parameters, *array) && buffer->columns == 0)
      refuse(*arguments[*array], "has two dimensions, so it needs `columns`");
    const std::uint64_t value = implied_value(parameters[i], *buffer);
    std::memcpy(parameter_bytes(launch, i).data(), &value, sizeof value);
  }
}

}  // namespace

void Binder::bind(const KernelCall& call, const KernelSignature& signature, Launch& launch) {
  const ptx::Program& program = launch.kernel->program;
  const std::vector<const Argument*> arguments = match_arguments(call, signature);
  if (program.functions[0].parameters.size() != arguments.size())
    throw InputError(call.kernel_place,
                     ticked(signature.name) + " has a parameter of a kind that a scene cannot give");
  launch.parameters.assign(program.parameter_bytes, std::byte{0});
  // References come last, so that one may name a buffer that is listed after it.
  for (const bool references : {false, true})
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] == nullptr || (arguments[i]->kind == ArgumentKind::Reference) != references) continue;
      const Parameter& parameter = signature.parameters[i];
      if (parameter.space == Space::Shared)
        launch.shared_arguments.push_back(shared_argument(i, *arguments[i], parameter));
      else
        encode(*arguments[i], parameter, parameter_bytes(launch, i));
    }
  set_implied_parameters(arguments, signature.parameters, maker_.buffers(), launch);
}

void Binder::encode(const Argument& argument, const Parameter& parameter, std::span<std::byte> bytes) {
  const DataType& type = *parameter.type;
  const bool is_value = argument.kind == ArgumentKind::Value || argument.kind == ArgumentKind::Struct;
  if (parameter.by_reference && is_value) {
    const Parameter referred{parameter.name,
                             type.kind == TypeKind::Pointer && type.element ? type.element : parameter.type};
    std::vector<std::byte> value(referred.type->bytes);
    encode(argument, referred, value);
    return put_handle(argument, maker_.add_encoded(argument, referred.type, parameter, value), bytes);
  }
  if (type.kind == TypeKind::Texture && argument.kind != ArgumentKind::Texture &&
      argument.kind != ArgumentKind::Reference)
    refuse(argument, "is a texture, such as `{texture: [64, 64], fill: iota}` or `{texture: picture.png}`");
  if (type.kind == TypeKind::Sampler && argument.kind != ArgumentKind::Sampler)
    refuse(argument, "is a sampler, such as `{sampler: linear, edge: clamp}`");
  if (argument.kind == ArgumentKind::Struct && leads_to_pointers(type))
    return put_handle(argument, add_listed_elements(argument, parameter), bytes);
  if (argument.kind == ArgumentKind::Struct) return encode_members(argument, type, bytes);
  if (argument.kind == ArgumentKind::Value && !(type.kind == TypeKind::Pointer && argument.has_list()))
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
  if (argument.kind == ArgumentKind::Sampler) return argument.texture.sampler.bits();
  if (argument.kind == ArgumentKind::Texture) {
    if (type.kind == TypeKind::Pointer && !parameter.name.empty())
      refuse(argument, "is a pointer, so it needs a buffer, not a texture");
    return maker_.add_texture(argument);
  }
  if (argument.kind == ArgumentKind::Reference) {
    const Buffer& target = choose_buffer(maker_.buffers(), argument.target, argument.place);
    if (argument.offset > target.bytes())
      refuse(argument, "has an `offset` past the end of " + ticked(target.name));
    return target.texture != 0 ? target.texture : target.pointer + argument.offset;
  }
  if (argument.pinned)
    refuse(argument, "cannot be `pinned`: only the `buffers` of a scene with `steps` have a host copy");
  if (argument.row_pointers) return maker_.add_rows(argument, parameter) + argument.offset;
  if (argument.kind == ArgumentKind::Buffer) {
    const Address start = maker_.add_buffer(argument, &parameter);
    if (argument.offset > maker_.buffers().back().bytes()) refuse(argument, "has an `offset` past its end");
    return start + argument.offset;
  }
  Argument listed = argument;
  listed.fill.pattern = argument.values;
  if (argument.values.size() == 1) listed.count = 1;  // As a `fill`, one number has no length of its own.
  return maker_.add_buffer(listed, &parameter);
}

Address Binder::add_listed_elements(const Argument& argument, const Parameter& parameter) {
  const DataTypePtr& element = parameter.type->element;
  const Layout layout(*element);
  const std::size_t given = argument.members.size(), each = std::max<std::size_t>(layout.leaves.size(), 1);
  if (given % each != 0) check_member_count(argument, *element, layout, given);
  const std::size_t count = given / each;
  const bool is_lone_struct = count == 1 && element->kind == TypeKind::Struct;  // Its members need no `[0]`.
  std::vector<std::byte> contents(count * element->bytes);
  encode_members(argument, is_lone_struct ? *element : *array_of(element, count), contents);
  return maker_.add_encoded(argument, element, parameter, contents);
}

void Binder::encode_members(const Argument& argument, const DataType& type, std::span<std::byte> bytes) {
  if (type.kind == TypeKind::Opaque) return encode_ptx_members(argument, bytes);
  const Layout layout(type);
  check_member_count(argument, type, layout, argument.members.size());
  for (std::size_t i = 0; i < layout.leaves.size(); ++i) {
    const Leaf& leaf = layout.leaves[i];
    Argument member = argument.members[i];
    member.name = argument.name + leaf.path;
    encode_member(member, {member.name, std::make_shared<DataType>(*leaf.type)}, leaf.offset, bytes);
  }
}

// PTX gives only a struct's size, so its members are laid out as C would.
void Binder::encode_ptx_members(const Argument& argument, std::span<std::byte> bytes) {
  std::uint64_t end = 0;
  for (std::size_t i = 0; i < argument.members.size(); ++i) {
    Argument member = argument.members[i];
    member.name = fmt::format("{}.{}", argument.name, i);
    const bool is_number = member.kind == ArgumentKind::Value;
    if (is_number && !member.type)
      refuse(member, "needs a type, as in `{type: i32, value: 7}`, since PTX does not give one");
    const DataTypePtr type = is_number
                                 ? scalar_type(*member.type, static_cast<std::uint32_t>(member.values.size()))
                                 : scalar_type(Scalar::U64);
    const std::uint64_t offset = round_up(end, size_of(type->scalar));
    encode_member(member, {"", type}, offset, bytes);
    end = offset + type->bytes;
  }
}

void Binder::encode_member(const Argument& member, const Parameter& parameter, std::uint64_t offset,
                           std::span<std::byte> bytes) {
  if (offset + parameter.type->bytes > bytes.size()) refuse(member, "lies past the end of the parameter");
  encode(member, parameter, bytes.subspan(offset, parameter.type->bytes));
}

void Binder::set_variable(const Argument& argument, Buffer variable, const DataTypePtr& type) {
  const bool is_array = type->kind == TypeKind::Array || type->kind == TypeKind::Opaque;
  const bool has_values = argument.kind == ArgumentKind::Value;
  const bool is_filled =
      argument.kind == ArgumentKind::Buffer ? type->kind != TypeKind::Pointer : has_values && is_array;
  if (!is_filled) {
    std::vector<std::byte> bytes(variable.bytes());
    encode(argument, {argument.name, type}, bytes);
    return maker_.overwrite(variable, bytes);
  }
  if (argument.row_pointers) refuse(argument, "is not a pointer, so it cannot have `row_pointers`");
  if (!argument.type && type->kind == TypeKind::Opaque) refuse_untyped(argument);
  if (argument.type) variable = variable.as(*argument.type);
  const Fill fill = has_values ? Fill{Fill::Kind::Pattern, argument.values} : argument.fill;
  std::uint64_t count = argument.count != 0 ? argument.count : variable.count;
  // As in C, a list gives the first elements and leaves the rest.
  if (argument.has_list())
    count =
        divide_up(argument.values.size(), std::max<std::size_t>(1, Layout(*variable.element).leaves.size()));
  maker_.fill(fill, variable, 0, count, argument.place);
}

}  // namespace warpwalk
