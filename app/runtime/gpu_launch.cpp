// The kernels and variables that a program registers, and its launches.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "app/runtime/gpu.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"
#include "core/scene/layout.h"
#include "core/scene/signatures.h"

namespace warpwalk::runtime {
namespace {

// clang drops the attribute, so only the text shows it.
bool is_declared_managed(std::string_view text, const std::string& name) {
  const auto is_word = [&](std::size_t at) { return at < text.size() && is_word_part(text[at]); };
  for (std::size_t start = 0; (start = text.find("__managed__", start)) != text.npos; ++start)
    for (std::size_t at = start, end = text.find(';', start); (at = text.find(name, at + 1)) < end;)
      if (!is_word(at - 1) && !is_word(at + name.size())) return true;
  return false;
}

}  // namespace

void Gpu::register_function(std::size_t module, const void* stub, const std::string& symbol) {
  functions_[stub] = {module, symbol};
}

void Gpu::register_variable(std::size_t module, const void* shadow, const std::string& symbol) {
  const auto& statics = modules_.at(module).loaded.statics;
  if (!statics.contains(symbol)) return;
  variables_[shadow] = statics.at(symbol);
  const std::string name = ptx::plain_name(symbol);
  if (!is_declared_managed(modules_[module].source.text, name.substr(name.rfind(':') + 1))) return;
  const Stretch stretch = variable(shadow);
  std::ignore =
      memory.read(stretch.start, {static_cast<std::byte*>(const_cast<void*>(shadow)), stretch.bytes});
  host.add({.host = {address_of(shadow), stretch.bytes},
            .device = stretch.start,
            .managed = true,
            .reachable = true});
}

Gpu::Function& Gpu::function(const void* stub) {
  require(functions_.contains(stub), cudaErrorInvalidDeviceFunction);
  Function& found = functions_[stub];
  if (!found.kernel)
    found.kernel = load_kernel(modules_[found.module].loaded, found.symbol, preset, prepare_options_.build);
  return found;
}

Stretch Gpu::variable(const void* shadow) const {
  require(variables_.contains(shadow), cudaErrorInvalidSymbol);
  return {variables_.at(shadow), memory.origin_of(variables_.at(shadow))->bytes};
}

// Memory has no name until a kernel's parameter gives it one, and pinned memory is reachable once it is
// passed.
void Gpu::expose(const Launch& launch, const KernelSignature& signature) {
  const std::vector<ptx::Slot>& slots = launch.kernel->program.functions[0].parameters;
  std::set<Address> named;
  for (std::size_t i = 0; i < std::min(slots.size(), signature.parameters.size()); ++i)
    for (const Leaf& leaf : Layout(*signature.parameters[i].type).leaves) {
      if (leaf.type->kind != DataType::Kind::Pointer || leaf.offset + sizeof(Address) > slots[i].bytes)
        continue;
      Address pointer = 0;
      std::memcpy(&pointer, &launch.parameters[slots[i].offset + leaf.offset], sizeof pointer);
      if (HostBlock* block = host.find(pointer)) device_address_of(*block);
      const Allocation* target = allocation_at(memory, pointer);
      if (target != nullptr && !signature.parameters[i].name.empty() && named.insert(target->pointer).second)
        memory.rename(target->pointer, signature.parameters[i].name + leaf.path, leaf.type->element);
    }
}

// A card notices only an address that nothing is mapped at, so a small overrun raises no error.
cudaError_t Gpu::error_after(const Run& run, const std::vector<Finding>& findings) const {
  for (const Finding& finding : findings) {
    const bool unmapped = finding.kind == "out_of_bounds" && !finding.witnesses.empty() &&
                          locate(run.plan(), memory, finding.witnesses[0].pointer).name.empty();
    if (unmapped || finding.kind == "invalid_access" || finding.kind == "stack_overflow")
      return cudaErrorIllegalAddress;
    if (finding.kind == "misaligned") return cudaErrorMisalignedAddress;
    if (finding.kind == "assertion") return cudaErrorAssert;
    if (finding.kind == "trap") return cudaErrorLaunchFailure;
  }
  return run.device().ending == Ending::Completed ? cudaSuccess : cudaErrorLaunchTimeout;
}

std::shared_ptr<const Plan> Gpu::plan_or_refuse(const Launch& launch, const Function& called,
                                                const KernelSignature& signature) const {
  const auto refusal = [&](cudaError_t error, const std::string& cause) {
    voice_.warn({{modules_[called.module].source.file, signature.line},
                 fmt::format("a launch of {} fails with `{}`: {}", ticked(signature.name),
                             cudaGetErrorName(error), cause)});
    return ApiError{error};
  };
  const std::uint64_t all_shared = launch.dynamic_shared_bytes + called.kernel->program.static_shared_bytes;
  if (preset->vendor == Vendor::Nvidia && all_shared > kSharedWithoutAsking &&
      launch.dynamic_shared_bytes > called.dynamic_shared_limit)
    throw refusal(cudaErrorInvalidValue,
                  "more than 48 KiB of shared memory must first be asked for with `cudaFuncSetAttribute`");
  if (launch.grid.volume() == 0 || launch.block.volume() == 0)
    throw refusal(cudaErrorInvalidConfiguration, "the grid or the block has a side of 0");
  try {
    return plan_launch(launch);
  } catch (const InputError& error) {
    const std::string& cause = error.diagnostics().at(0).cause;
    if (launch_refusal(*preset, launch.grid, launch.block, {}))
      throw refusal(cudaErrorInvalidConfiguration, cause);
    if (all_shared > preset->limits.shared_bytes_per_block) throw refusal(cudaErrorInvalidValue, cause);
    throw refusal(cudaErrorLaunchOutOfResources, cause);
  }
}

void Gpu::launch(const void* stub, Dim3 grid, Dim3 block, void** arguments, std::uint64_t shared_bytes,
                 cudaStream_t stream) {
  if (sticky_error != cudaSuccess || unseen_error_ != cudaSuccess) return;
  const Function& called = function(stub);
  const Module& module = modules_[called.module];
  const std::vector<KernelSignature>& kernels = module.loaded.compiled->kernels;
  const KernelSignature& signature = choose_kernel(kernels, called.symbol, {module.source.file});
  const ptx::Program& program = called.kernel->program;
  const HostCall call{.name = signature.name, .stream = stream_number(stream)};
  Launch launch{called.kernel, grid, block, shared_bytes, std::vector<std::byte>(program.parameter_bytes)};
  launch.seed = prepare_options_.seed;
  launch.limits = prepare_options_.limits;
  require(arguments != nullptr || program.functions[0].parameters.empty());
  for (const ptx::Slot& slot : program.functions[0].parameters)
    std::memcpy(&launch.parameters[slot.offset], *arguments++, slot.bytes);

  const std::shared_ptr<const Plan> plan = plan_or_refuse(launch, called, signature);

  expose(launch, signature);
  for (const Stretch& changed : host.send_changes(memory))
    log({.kind = HostCall::Kind::CopyIn, .stream = call.stream, .pinned = true}, changed);
  const bool overloaded = std::ranges::count(kernels, signature.name, &KernelSignature::name) > 1;
  if (recorder) recorder->add_launch(call, module.source, signature, overloaded, launch, memory);
  Run run(plan, memory, run_options_);
  run.finish();
  const HostTimeline::Ticket ticket = timeline.launch(call, run.now(), share_of_gpu(*plan));
  for (const Stretch& changed : host.fetch_changes(memory, run.device().memory))
    if (run_options_.check) host.await({changed, ticket, "the kernel " + ticked(signature.name)});
  memory = run.device().memory;
  unflushed_ += *run.device().output;
  voice_.launched(run);
  const std::vector<Finding> findings = run.findings();
  report(findings, module.source, /*are_mistakes=*/true);
  report(run.notes(), module.source, /*are_mistakes=*/false);
  unseen_error_ = error_after(run, findings);
}

}  // namespace warpwalk::runtime
