#include "core/scene/workspace.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/input_files.h"
#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text_file.h"
#include "core/scene/binder.h"
#include "core/scene/confinement.h"
#include "core/scene/signatures.h"

namespace warpwalk {
namespace {

// An array of any rank is a buffer of its innermost elements.
Buffer variable_buffer(const StaticVariable& variable, const Allocation& allocation) {
  Buffer buffer{variable.name, allocation.pointer, variable.type};
  for (int rank = 1; buffer.element->kind == DataType::Kind::Array && buffer.element->element &&
                     buffer.element->element->bytes > 0;
       ++rank) {
    if (rank > 1)
      buffer.columns = static_cast<std::uint32_t>(buffer.element->bytes / buffer.element->element->bytes);
    buffer.element = buffer.element->element;
  }
  if (buffer.element->kind == DataType::Kind::Opaque || buffer.element->bytes == 0 ||
      buffer.element->bytes > allocation.bytes)
    buffer.element = scalar_type(Scalar::U8);
  buffer.count = allocation.bytes / buffer.element->bytes;
  buffer.space = allocation.space;
  buffer.read_only = allocation.space == Space::Constant;
  buffer.is_variable = true;
  return buffer;
}

std::shared_ptr<const Preset> with_carve_out(const Preset& preset, const KernelCall& call) {
  const std::vector<std::uint32_t>& sizes = preset.memory.carve_outs;
  if (std::ranges::find(sizes, *call.carve_out) == sizes.end()) {
    std::vector<std::string> choices;
    for (const std::uint32_t size : sizes)
      if (size != 0) choices.push_back(std::to_string(size));
    throw InputError(
        call.carve_out_place,
        choices.empty()
            ? fmt::format("the {} has no carve-out to choose: its shared memory has one size", preset.name)
            : fmt::format("`carve_out` on the {} must be {}", preset.name, list_of(choices)));
  }
  auto carved = std::make_shared<Preset>(preset);
  carved->memory.carve_out = *call.carve_out;
  return carved;
}

// A template in a book has no launch to make an instance of it, so the kernel's name does.
Compiled compile_with_instance(Source source, const std::string& kernel, const PrepareOptions& options) {
  Compiled compiled = compile(source, options.build, options.limits);
  const bool is_cuda = source.language == Language::Cuda || source.language == Language::Hip;
  if (!is_cuda || !compiled.kernels.empty() || !kernel.ends_with('>') ||
      kernel.find_first_of(";{}\"'#/\\\n") != std::string::npos)
    return compiled;
  source.text += fmt::format("\nvoid* __ww_instance() {{ return (void*)&{}; }}\n", kernel);
  try {
    return compile(source, options.build, options.limits);
  } catch (const InputError& error) {
    const Diagnostic& first = error.diagnostics().front();
    throw InputError({source.file},
                     fmt::format("cannot make the instance {}: {}", ticked(kernel), first.cause));
  }
}

// Only beside the PTX, since the folder that it names is often another machine's.
std::optional<Source> origin_of_ptx(const Source& source, const ptx::Program& program, const Limits& limits) {
  const int file = program.instructions.front().file;
  if (source.language != Language::Ptx || file == 0) return std::nullopt;
  const std::string name = file_name_of(program.files[file]);
  if (!language_of(name) && ending_of(name) != ".py") return std::nullopt;
  try {
    return Source{name, read_text_file(path_from(source.file, name), limits)};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Workspace::Workspace(const Scene& scene, const Preset& preset, const PrepareOptions& options)
    : file_(scene.file),
      options_(options),
      preset_(std::make_shared<Preset>(preset)),
      source_(source_of(scene, options.limits)) {
  aim_at(preset, source_);
  confine(source_, scene);
  module_ = load_module(std::make_shared<Compiled>(compile_with_instance(source_, scene.kernel, options)),
                        ptx_file_of(source_), memory, options.limits);
  refuse_reading_answers(*module_.compiled, source_, scene);
  for (const std::string& header : module_.compiled->included_files) note_input_file(header);
  kernels_ = signatures_of(*module_.compiled, module_.syntax);
  add_variables(scene.variables);
}

void Workspace::add_variables(const std::vector<Argument>& values) {
  std::vector<std::string> names;
  std::vector<DataTypePtr> types;
  for (const StaticVariable& variable : statics_of(*module_.compiled, module_.syntax)) {
    const auto address = module_.statics.find(variable.symbol);
    const Allocation* allocation =
        address == module_.statics.end() ? nullptr : memory.origin_of(address->second);
    if (allocation == nullptr || allocation->bytes == 0 || !variable.type) continue;
    buffers.push_back(variable_buffer(variable, *allocation));
    names.push_back(variable.name);
    types.push_back(variable.type);
  }
  for (const Argument& value : values) {
    const auto index = position_of_name(names, value.name);
    if (!index)
      throw InputError(value.place, "the source has no `__constant__` or `__device__` variable " +
                                        ticked(value.name) + did_you_mean(value.name, names));
    Binder(buffer_maker()).set_variable(value, buffers[*index], types[*index]);
    buffers[*index].filled = true;
  }
}

const KernelSignature& Workspace::signature_for(const KernelCall& call) const {
  return choose_kernel(kernels_, call.kernel,
                       call.kernel_place.file.empty() ? Place{source_.file} : call.kernel_place);
}

std::shared_ptr<const Kernel> Workspace::kernel_for(const KernelCall& call) {
  const std::string& symbol = signature_for(call).symbol;
  std::shared_ptr<const Kernel>& kernel = loaded_[{symbol, call.carve_out.value_or(0)}];
  if (!kernel)
    kernel = load_kernel(module_, symbol, call.carve_out ? with_carve_out(*preset_, call) : preset_,
                         options_.build);
  return kernel;
}

std::shared_ptr<const Plan> Workspace::plan(const KernelCall& call) {
  Launch launch{kernel_for(call), call.grid, call.block, call.shared_bytes};
  launch.cluster = call.cluster;
  if (call.goes_by_threads())
    launch.cut = {call.grid.x * call.block.x - call.threads->x, call.grid.y * call.block.y - call.threads->y,
                  call.grid.z * call.block.z - call.threads->z};
  if (call.registers != 0) launch.registers = call.registers;
  launch.language = source_.language;
  launch.seed = options_.seed;
  launch.limits = options_.limits;
  launch.place =
      call.launch_place.file.empty() ? Place{source_.file, signature_for(call).line} : call.launch_place;
  Binder(buffer_maker()).bind(call, signature_for(call), launch);
  return plan_launch(std::move(launch));
}

std::vector<Buffer> Workspace::arguments_then_variables() const {
  std::vector<Buffer> ordered = buffers;
  std::ranges::stable_partition(ordered, [](const Buffer& buffer) { return !buffer.is_variable; });
  return ordered;
}

Prepared Workspace::prepared(const KernelCall& call, std::shared_ptr<const Plan> plan) const {
  std::optional<Source> origin = origin_of_ptx(source_, plan->program(), options_.limits);
  return {source_, module_.compiled,           kernels_,         signature_for(call), std::move(plan),
          memory,  arguments_then_variables(), std::move(origin)};
}

}  // namespace warpwalk
