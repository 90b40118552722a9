#include "app/cuda_runtime/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/scene/fill.h"
#include "core/scene/scene_writer.h"

namespace warpwalk::runtime {
namespace {

constexpr std::size_t kMostSteps = 50'000;

std::uint64_t word_at(const void* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

std::string read_stretch(const DeviceMemory& memory, Stretch stretch) {
  std::string bytes(stretch.bytes, 0);
  std::ignore = memory.read(stretch.start, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

HostStep::Kind step_kind_of(HostCall::Kind kind) {
  using From = HostCall::Kind;
  using To = HostStep::Kind;
  constexpr std::pair<From, To> kPairs[] = {{From::Allocate, To::Allocate}, {From::Free, To::Free},
                                            {From::CopyIn, To::CopyIn},     {From::CopyOut, To::CopyOut},
                                            {From::Set, To::Set},           {From::CopyOnDevice, To::Set},
                                            {From::Record, To::Record}};
  const auto* found = std::ranges::find(kPairs, kind, &std::pair<From, To>::first);
  return found == std::end(kPairs) ? To::Wait : found->second;
}

bool same_launch(const HostStep& a, const HostStep& b) {
  const auto text = [](const Argument& argument) { return to_yaml(argument); };
  return a.kind == b.kind && a.stream == b.stream && a.label == b.label && a.call.kernel == b.call.kernel &&
         a.call.grid == b.call.grid && a.call.block == b.call.block &&
         a.call.shared_bytes == b.call.shared_bytes && a.call.cluster == b.call.cluster &&
         std::ranges::equal(a.call.args, b.call.args, {}, text, text);
}

}  // namespace

void Recorder::add_variable(Address pointer, const std::string& name) {
  recording_.buffers[std::to_string(pointer)] = {.name = name, .is_variable = true};
}

std::string Recorder::key_for(const Allocation& allocation) {
  const std::string key = std::to_string(allocation.pointer);
  if (!recording_.buffers.contains(key)) recording_.order.push_back(key);
  recording_.buffers[key].bytes = allocation.bytes;
  return key;
}

std::string Recorder::keep(NumberArray array) {
  constexpr std::size_t kLookBack = 8;  // A loop's textures and copies repeat.
  std::vector<NumberArray>& arrays = recording_.arrays;
  for (std::size_t i = arrays.size() - std::min(arrays.size(), kLookBack); i < arrays.size(); ++i)
    if (!array.shape.empty() && arrays[i].shape == array.shape && arrays[i].type == array.type &&
        arrays[i].bytes == array.bytes)
      return std::to_string(i);
  held_ += array.bytes.size();
  arrays.push_back(std::move(array));
  return std::to_string(arrays.size() - 1);
}

void Recorder::add_contents(HostStep step, Stretch stretch, const DeviceMemory& memory) {
  std::string bytes = read_stretch(memory, stretch);
  // Addresses differ from run to run, so pointers in the data are written again by name.
  std::vector<HostStep> pointers;
  for (std::uint64_t at = (8 - stretch.start % 8) % 8; at + 8 <= bytes.size(); at += 8)
    if (const Allocation* target = allocation_at(memory, word_at(&bytes[at])))
      pointers.push_back({.kind = HostStep::Kind::Set,
                          .names = step.names,
                          .offset = step.offset + at,
                          .points_to = Argument{.kind = Argument::Kind::Reference,
                                                .target = key_for(*target),
                                                .offset = word_at(&bytes[at]) - target->pointer}});
  if (bytes.find_first_not_of(bytes[0]) == bytes.npos)
    step.fill = Fill::of(static_cast<unsigned char>(bytes[0]));
  else
    step.fill = {.kind = Fill::Kind::File, .file = keep({Scalar::U8, {}, std::move(bytes)})};
  step.type = Scalar::U8;
  recording_.steps.push_back(std::move(step));
  recording_.steps.insert(recording_.steps.end(), pointers.begin(), pointers.end());
}

bool Recorder::has_room() {
  if (recording_.steps.size() > kMostSteps)
    stop(fmt::format("a recording stops after {} steps", with_commas(kMostSteps)));
  if (held_ > limits_.memory_bytes) stop("its data met the limit that --max-memory raises");
  return recording_.cut_short.empty();
}

void Recorder::add_call(const HostCall& call, Stretch stretch, const DeviceMemory& memory) {
  if (!has_room()) return;
  HostStep step{.kind = step_kind_of(call.kind), .label = label_};
  const bool waits_on_stream =
      call.kind == HostCall::Kind::WaitStream || call.kind == HostCall::Kind::StreamWaitsEvent;
  if (waits_on_stream || call.stream != 0 || (call.is_copy() && !call.blocks)) step.stream = call.stream;
  if (step.kind == HostStep::Kind::Wait || step.kind == HostStep::Kind::Record) {
    if (!call.name.empty()) step.names = {call.name};
    const HostStep* last = recording_.steps.empty() ? nullptr : &recording_.steps.back();
    if (last != nullptr && call.kind == HostCall::Kind::WaitStream && last->kind == step.kind &&
        last->stream == step.stream && last->names.empty())
      return;
    return recording_.steps.push_back(std::move(step));
  }
  const Allocation* allocation = allocation_at(memory, stretch.start);
  if (allocation == nullptr) return;
  step.names = {key_for(*allocation)};
  recording_.buffers[step.names[0]].pinned |= call.pinned;
  step.offset = stretch.start - allocation->pointer;
  if (step.offset + stretch.bytes < allocation->bytes) step.bytes = stretch.bytes;
  if (step.kind == HostStep::Kind::CopyIn || step.kind == HostStep::Kind::Set)
    return add_contents(std::move(step), stretch, memory);
  recording_.steps.push_back(std::move(step));
}

void Recorder::add_host_write(Stretch stretch, const DeviceMemory& memory) {
  const std::size_t before = recording_.steps.size();
  add_call({HostCall::Kind::Set}, stretch, memory);
  if (recording_.steps.size() > before) recording_.steps[before].by_host = true;
}

Argument Recorder::texture_argument(const Texture& texture, const DeviceMemory& memory) {
  const std::uint64_t row = std::uint64_t{texture.width} * texture.channels * size_of(texture.scalar),
                      rows = std::uint64_t{std::max(texture.height, 1U)} * std::max(texture.depth, 1U);
  NumberArray texels{texture.scalar, {rows, texture.width, texture.channels}};
  for (std::uint64_t y = 0; y < rows; ++y)
    texels.bytes +=
        read_stretch(memory, {texture.data + y * (texture.pitch != 0 ? texture.pitch : row), row});
  return {.kind = Argument::Kind::Texture,
          .type = texture.scalar,
          .fill = {.kind = Fill::Kind::File, .file = keep(std::move(texels))},
          .texture = {texture.width, texture.height, texture.channels, texture.reads_normalised,
                      texture.sampler, texture.depth}};
}

Argument Recorder::argument_for(const std::string& name, const DataType& type, const std::byte* bytes,
                                const DeviceMemory& memory, bool outermost) {
  Argument argument;
  const Layout layout(type);
  if (type.kind == DataType::Kind::Struct || type.kind == DataType::Kind::Array ||
      type.kind == DataType::Kind::Opaque) {
    for (const Leaf& leaf : layout.leaves)
      argument.members.push_back(
          argument_for(name + leaf.path, *leaf.type, bytes + leaf.offset, memory, /*outermost=*/false));
    if (!argument.members.empty()) argument.kind = Argument::Kind::Struct;
    return argument;
  }
  const std::uint64_t word = type.bytes == 8 && !is_float(layout.stored) ? word_at(bytes) : 0;
  if (const Allocation* target = allocation_at(memory, word)) {
    argument = {
        .kind = Argument::Kind::Reference, .target = key_for(*target), .offset = word - target->pointer};
    Recording::Buffer& buffer = recording_.buffers[argument.target];
    if (!buffer.name.empty()) return argument;
    buffer.name = name;
    if (type.element && type.element->bytes > 0) buffer.scalar = Layout(*type.element).stored;
    if (outermost) buffer.element = type.element;
    return argument;
  }
  const bool names_texture = type.kind == DataType::Kind::Texture || contains(type.name, "TextureObject") ||
                             contains(type.name, "SurfaceObject");
  if (const Texture* texture = names_texture ? memory.texture(word) : nullptr) {
    if (contains(type.name, "SurfaceObject")) surfaces_.push_back(texture->data);
    return texture_argument(*texture, memory);
  }
  if (const auto sampler = type.kind == DataType::Kind::Sampler ? Sampler::in_handle(word) : std::nullopt)
    return {.kind = Argument::Kind::Sampler, .texture = {.sampler = *sampler}};
  argument.values = {type.kind == DataType::Kind::Scalar ? number_at(type.scalar, bytes) : Number{}};
  return argument;
}

// A scene's launch writes its own copy of a surface, so the array behind it is brought up to date.
void Recorder::add_surfaces(const DeviceMemory& memory) {
  for (const Address array : std::exchange(surfaces_, {}))
    add_host_write({array, memory.origin_of(array)->bytes}, memory);
}

void Recorder::add_launch(const HostCall& call, const Source& source, const KernelSignature& signature,
                          bool overloaded, const Launch& launch, const DeviceMemory& memory) {
  if (!has_room()) return;
  if (source.language == Language::OpenCl && !can_join(recording_.sources, source, limits_))
    return stop("a scene has one source, and the next launch's program, options or offset do not fit in it");
  if (std::ranges::find(recording_.sources, &source) == recording_.sources.end())
    recording_.sources.push_back(&source);
  HostStep step{.call = {overloaded ? signature.symbol : signature.name, launch.grid, launch.block,
                         static_cast<std::uint32_t>(launch.dynamic_shared_bytes)}};
  step.label = label_;
  step.call.cluster = launch.cluster;
  if (call.stream != 0) step.stream = call.stream;
  for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const std::string name = parameter.name.empty() ? fmt::format("arg{}", i) : parameter.name;
    const std::byte* bytes = &launch.parameters[launch.kernel->program.functions[0].parameters[i].offset];
    // The members of a parameter pack share one name.
    step.call.args_are_listed |=
        std::ranges::find(step.call.args, name, &Argument::name) != step.call.args.end();
    step.call.args.push_back(argument_for(name, *parameter.type, bytes, memory, /*outermost=*/true));
    step.call.args.back().name = name;
  }
  for (const SharedArgument& local : launch.shared_arguments)
    step.call.args[local.parameter] = {
        .name = local.name, .kind = Argument::Kind::Buffer, .type = Scalar::U8, .count = local.bytes};
  std::vector<HostStep>& steps = recording_.steps;
  if (!steps.empty() && same_launch(steps.back(), step) && steps.back().repeat < kMostRepeats)
    ++steps.back().repeat;
  else
    steps.push_back(std::move(step));
}

}  // namespace warpwalk::runtime
