#include "app/runtime/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <set>

#include "core/base/os.h"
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
  return a.kind == b.kind && a.stream == b.stream && a.call.kernel == b.call.kernel &&
         a.call.grid == b.call.grid && a.call.block == b.call.block &&
         a.call.shared_bytes == b.call.shared_bytes &&
         std::ranges::equal(a.call.args, b.call.args, {}, text, text);
}

}  // namespace

const Allocation* allocation_at(const DeviceMemory& memory, Address at) {
  const Allocation* origin = memory.origin_of(at);
  return origin != nullptr && !origin->freed && at - origin->pointer <= origin->bytes ? origin : nullptr;
}

void Recorder::add_variable(Address pointer, const std::string& name) {
  buffers_[std::to_string(pointer)] = {.name = name, .is_variable = true};
}

std::string Recorder::key_for(const Allocation& allocation) {
  const std::string key = std::to_string(allocation.pointer);
  if (!buffers_.contains(key)) order_.push_back(key);
  buffers_[key].bytes = allocation.bytes;
  return key;
}

std::string Recorder::keep(NumberArray array) {
  constexpr std::size_t kLookBack = 8;  // A loop's textures and copies repeat.
  for (std::size_t i = arrays_.size() - std::min(arrays_.size(), kLookBack); i < arrays_.size(); ++i)
    if (!array.shape.empty() && arrays_[i].shape == array.shape && arrays_[i].type == array.type &&
        arrays_[i].bytes == array.bytes)
      return std::to_string(i);
  held_ += array.bytes.size();
  arrays_.push_back(std::move(array));
  return std::to_string(arrays_.size() - 1);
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
  steps_.push_back(std::move(step));
  steps_.insert(steps_.end(), pointers.begin(), pointers.end());
}

void Recorder::add_call(const HostCall& call, Stretch stretch, const DeviceMemory& memory) {
  full_ = full_ || steps_.size() > kMostSteps || held_ > limits_.memory_bytes;
  if (full_) return;
  HostStep step{.kind = step_kind_of(call.kind)};
  const bool waits_on_stream =
      call.kind == HostCall::Kind::WaitStream || call.kind == HostCall::Kind::StreamWaitsEvent;
  if (waits_on_stream || call.stream != 0 || (call.is_copy() && !call.blocks)) step.stream = call.stream;
  if (step.kind == HostStep::Kind::Wait || step.kind == HostStep::Kind::Record) {
    if (!call.name.empty()) step.names = {call.name};
    return steps_.push_back(std::move(step));
  }
  const Allocation* allocation = allocation_at(memory, stretch.start);
  if (allocation == nullptr) return;
  step.names = {key_for(*allocation)};
  buffers_[step.names[0]].pinned |= call.pinned;
  step.offset = stretch.start - allocation->pointer;
  if (step.offset + stretch.bytes < allocation->bytes) step.bytes = stretch.bytes;
  if (step.kind == HostStep::Kind::CopyIn || step.kind == HostStep::Kind::Set)
    return add_contents(std::move(step), stretch, memory);
  steps_.push_back(std::move(step));
}

Argument Recorder::texture_argument(const Texture& texture, const DeviceMemory& memory) {
  const std::uint64_t row = std::uint64_t{texture.width} * texture.channels * size_of(texture.scalar),
                      rows = std::max(texture.height, 1U);
  NumberArray texels{texture.scalar, {rows, texture.width, texture.channels}};
  for (std::uint64_t y = 0; y < rows; ++y)
    texels.bytes +=
        read_stretch(memory, {texture.data + y * (texture.pitch != 0 ? texture.pitch : row), row});
  return {.kind = Argument::Kind::Texture,
          .type = texture.scalar,
          .fill = {.kind = Fill::Kind::File, .file = keep(std::move(texels))},
          .texture = {texture.width, texture.height, texture.channels, texture.reads_normalised,
                      texture.sampler}};
}

Argument Recorder::argument_for(const std::string& name, const DataType& type, const std::byte* bytes,
                                const DeviceMemory& memory, bool outermost) {
  Argument argument;
  const Layout layout(type);
  if (type.kind == DataType::Kind::Struct || type.kind == DataType::Kind::Array ||
      type.kind == DataType::Kind::Opaque) {
    for (const Leaf& leaf : layout.leaves)
      argument.members.push_back(
          argument_for(name + leaf.path, *leaf.type, bytes + leaf.offset, memory, false));
    if (!argument.members.empty()) argument.kind = Argument::Kind::Struct;
    return argument;
  }
  const std::uint64_t word = type.bytes == 8 && !is_float(layout.stored) ? word_at(bytes) : 0;
  if (const Allocation* target = allocation_at(memory, word)) {
    argument = {
        .kind = Argument::Kind::Reference, .target = key_for(*target), .offset = word - target->pointer};
    Recorded& buffer = buffers_[argument.target];
    if (!buffer.name.empty()) return argument;
    buffer.name = name;
    if (type.element && type.element->bytes > 0) buffer.scalar = Layout(*type.element).stored;
    if (outermost) buffer.element = type.element;
    return argument;
  }
  const bool names_texture =
      type.kind == DataType::Kind::Texture || type.name.find("TextureObject") != std::string::npos;
  if (const Texture* texture = names_texture ? memory.texture(word) : nullptr)
    return texture_argument(*texture, memory);
  argument.values = {type.kind == DataType::Kind::Scalar ? number_at(type.scalar, bytes) : Number{}};
  return argument;
}

void Recorder::add_launch(const HostCall& call, const Source& source, const KernelSignature& signature,
                          bool overloaded, const Launch& launch, const DeviceMemory& memory) {
  full_ = full_ || steps_.size() > kMostSteps || held_ > limits_.memory_bytes;
  if (full_) return;
  if (std::ranges::find(sources_, &source) == sources_.end()) sources_.push_back(&source);
  HostStep step{.call = {overloaded ? signature.symbol : signature.name, launch.grid, launch.block,
                         static_cast<std::uint32_t>(launch.dynamic_shared_bytes)}};
  if (call.stream != 0) step.stream = call.stream;
  for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const std::string name = parameter.name.empty() ? fmt::format("arg{}", i) : parameter.name;
    const std::byte* bytes = &launch.parameters[launch.kernel->program.functions[0].parameters[i].offset];
    // The members of a parameter pack share one name.
    step.call.args_are_listed |=
        std::ranges::find(step.call.args, name, &Argument::name) != step.call.args.end();
    step.call.args.push_back(argument_for(name, *parameter.type, bytes, memory, true));
    step.call.args.back().name = name;
  }
  if (!steps_.empty() && same_launch(steps_.back(), step) && steps_.back().repeat < kMostRepeats)
    ++steps_.back().repeat;
  else
    steps_.push_back(std::move(step));
}

void Recorder::name_sources(Scene& scene) const {
  namespace fs = std::filesystem;
  const auto from_scene = [&](const std::string& path) {
    return fs::proximate(path, fs::absolute(scene.file).parent_path()).string();
  };
  scene.language = sources_[0]->language;
  scene.defines = sources_[0]->defines;
  for (const std::string& folder : sources_[0]->include_folders) scene.include.push_back(from_scene(folder));
  if (sources_.size() == 1) {
    scene.source = from_scene(sources_[0]->file);
    return;
  }
  scene.code =
      scene.language == Language::Hip ? "#include <hip/hip_runtime.h>\n" : "#include <cuda_runtime.h>\n";
  for (const Source* source : sources_) *scene.code += "#include \"" + from_scene(source->file) + "\"\n";
}

void Recorder::write(const std::string& file, const std::string& preset) const {
  namespace fs = std::filesystem;
  if (sources_.empty())
    throw InputError({file}, "the program launched no kernel, so there is no scene to record");
  Scene scene;
  scene.file = file;
  scene.preset = preset;
  scene.steps = steps_;
  name_sources(scene);

  std::map<std::string, Recorded> buffers = buffers_;
  std::set<std::string> taken;
  for (const auto& [key, buffer] : buffers)
    if (buffer.is_variable) taken.insert(lower_case(buffer.name));
  for (const std::string& key : order_) {
    Recorded& buffer = buffers[key];
    const std::string stem = buffer.name.empty() ? "buffer" : buffer.name;
    buffer.name = stem;
    for (int copy = 2; !taken.insert(lower_case(buffer.name)).second; ++copy)
      buffer.name = fmt::format("{}_{}", stem, copy);
    Argument& listed = scene.buffers.emplace_back(
        Argument{.name = buffer.name, .kind = Argument::Kind::Buffer, .pinned = buffer.pinned});
    if (buffer.bytes % size_of(buffer.scalar) != 0) buffer.scalar = Scalar::U8;
    const bool own_type =
        buffer.element && buffer.element->bytes > 0 && buffer.bytes % buffer.element->bytes == 0;
    if (!own_type) listed.type = buffer.scalar;
    listed.count = buffer.bytes / (own_type ? buffer.element->bytes : size_of(buffer.scalar));
  }

  const std::string folder = fs::path(file).stem().string() + "-data";
  const auto store = [&](Fill& fill, Scalar type) {
    const NumberArray& array = arrays_[std::stoul(fill.file)];
    fill.file = fmt::format("{}/{}.npy", folder, fill.file);
    os::write_atomically(
        fs::path(file).parent_path() / fill.file,
        npy_header(type,
                   array.shape.empty() ? std::vector{array.bytes.size() / size_of(type)} : array.shape) +
            array.bytes);
  };
  const auto settle = [&](const auto& self, Argument& argument) -> void {
    if (argument.kind == Argument::Kind::Reference) argument.target = buffers[argument.target].name;
    if (argument.kind == Argument::Kind::Texture) store(argument.fill, *argument.type);
    for (Argument& member : argument.members) self(self, member);
  };
  for (HostStep& step : scene.steps) {
    for (Argument& argument : step.call.args) settle(settle, argument);
    if (step.points_to) settle(settle, *step.points_to);
    if (step.names.empty() || !buffers.contains(step.names[0])) continue;
    const Recorded& buffer = buffers[step.names[0]];
    step.names[0] = buffer.name;
    if (!step.fill || step.fill->kind != Fill::Kind::File) continue;
    if ((step.offset | step.bytes) % size_of(buffer.scalar) == 0) step.type = buffer.scalar;
    store(*step.fill, *step.type);
  }
  os::write_atomically(file, to_yaml(scene));
}

}  // namespace warpwalk::runtime
