// The GPU's life, its launches and its waits. Its memory is in gpu_memory.cpp.
#include "app/runtime/gpu.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include "core/base/os_native.h"
#include "core/base/phrases.h"
#include "core/exec/location.h"
#include "core/scene/layout.h"
#include "core/scene/signatures.h"

namespace warpwalk::runtime {
namespace {

Gpu* the_gpu = nullptr;

// clang drops the attribute, so only the text shows it.
bool is_declared_managed(std::string_view text, const std::string& name) {
  const auto is_word = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t start = 0; (start = text.find("__managed__", start)) != text.npos; ++start)
    for (std::size_t at = start, end = text.find(';', start); (at = text.find(name, at + 1)) < end;)
      if (!is_word(at - 1) && !is_word(at + name.size())) return true;
  return false;
}

}  // namespace

Gpu::Gpu(const std::vector<ProgramFile>& files, const Preset& chosen, const PrepareOptions& prepare_options,
         RunOptions run_options, Voice voice, bool records)
    : preset(std::make_shared<Preset>(chosen)),
      timeline(chosen),
      prepare_options_(prepare_options),
      run_options_(run_options),
      voice_(std::move(voice)) {
  const Limits& limits = prepare_options.limits;
  if (records) recorder.emplace(limits);
  for (const ProgramFile& file : files) {
    Module& module = modules_.emplace_back(Module{file.source});
    if (!file.has_device_code) continue;
    module.loaded =
        load_module(std::make_shared<Compiled>(compile(file.source, prepare_options.build, limits)),
                    ptx_file_of(file.source), memory, limits);
    for (const Diagnostic& warning : module.loaded.compiled->warnings) voice_.warn(warning);
    for (const StaticVariable& variable : module.loaded.compiled->statics)
      if (recorder && module.loaded.statics.contains(variable.symbol))
        recorder->add_variable(module.loaded.statics.at(variable.symbol), variable.name);
  }
  the_gpu = this;
  os::on_memory_fault(on_fault);
}

bool Gpu::on_fault(Address at) {
  if (the_gpu->host.on_fault(at)) return true;
  if (allocation_at(the_gpu->memory, at) != nullptr)
    std::fputs(
        "warpwalk: the host touched memory from `cudaMalloc`, which only the GPU can reach; copy it with "
        "`cudaMemcpy`, "
        "or use `cudaMallocManaged`\n",
        stderr);
  return false;
}

cudaError_t& Gpu::last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t Gpu::serve(const std::function<void(Gpu&)>& body) {
  Gpu& gpu = *the_gpu;
  const std::lock_guard alone(gpu.mutex_);
  cudaError_t result = cudaSuccess;
  gpu.report_early_reads();
  try {
    body(gpu);
  } catch (const ApiError& failed) {
    result = failed.error;
  } catch (const InputError& error) {
    gpu.voice_.fail(error);
  } catch (const std::bad_alloc&) {
    result = cudaErrorMemoryAllocation;
  }
  gpu.host.close_awaited(gpu.timeline);
  if (gpu.sticky_error != cudaSuccess) result = gpu.sticky_error;
  if (result != cudaSuccess && result != cudaErrorNotReady) last_error() = result;
  return result;
}

void Gpu::report(std::vector<Finding> findings, const Source& source, bool are_mistakes) {
  const std::size_t known = reported_.size();
  fold_findings(reported_, std::move(findings));
  for (const Finding& finding : std::span(reported_).subspan(known))
    voice_.found(finding, source, are_mistakes);
}

void Gpu::report_early_reads() {
  for (const HostMemory::Awaited& awaited : host.open_awaited())
    report({{"early_read",
             awaited.writer,
             {},
             fmt::format("The host used memory that {} writes, without waiting for it. That call returned at "
                         "once, so the result may not be there yet.",
                         awaited.writer),
             "Call `cudaDeviceSynchronize`, or wait for the stream, first."}},
           modules_[0].source, true);
}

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
  host.add({{address_of(shadow), stretch.bytes}, stretch.start, HostBlock::Owner::Program, true, true});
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
  for (const ptx::Slot& slot : program.functions[0].parameters)
    std::memcpy(&launch.parameters[slot.offset], *arguments++, slot.bytes);

  const auto refuse = [&](cudaError_t error, const std::string& cause) {
    voice_.warn({{module.source.file, signature.line},
                 fmt::format("a launch of {} fails with `{}`: {}", ticked(signature.name),
                             cudaGetErrorName(error), cause)});
    throw ApiError{error};
  };
  const std::uint64_t all_shared = shared_bytes + program.static_shared_bytes;
  if (preset->vendor == Vendor::Nvidia && all_shared > kSharedWithoutAsking &&
      shared_bytes > called.dynamic_shared_limit)
    refuse(cudaErrorInvalidValue,
           "more than 48 KiB of shared memory must first be asked for with `cudaFuncSetAttribute`");
  if (grid.volume() == 0 || block.volume() == 0)
    refuse(cudaErrorInvalidConfiguration, "the grid or the block has a side of 0");
  std::shared_ptr<const Plan> plan;
  try {
    plan = plan_launch(launch);
  } catch (const InputError& error) {
    refuse(launch_refusal(*preset, grid, block, {})             ? cudaErrorInvalidConfiguration
           : all_shared > preset->limits.shared_bytes_per_block ? cudaErrorInvalidValue
                                                                : cudaErrorLaunchOutOfResources,
           error.diagnostics().at(0).cause);
  }

  expose(launch, signature);
  for (const Stretch& changed : host.send_changes(memory))
    log({.kind = HostCall::Kind::CopyIn, .stream = call.stream, .pinned = true}, changed);
  if (recorder)
    recorder->add_launch(call, module.source, signature,
                         std::ranges::count(kernels, signature.name, &KernelSignature::name) > 1, launch,
                         memory);
  Run run(plan, memory, run_options_);
  run.finish();
  const HostTimeline::Ticket ticket = timeline.launch(call, run.now(), share_of_gpu(*plan));
  for (const Stretch& changed : host.fetch_changes(memory, run.device().memory))
    if (run_options_.check) host.await({changed, ticket, "the kernel " + ticked(signature.name)});
  memory = run.device().memory;
  unflushed_ += *run.device().output;
  voice_.launched(run);
  const std::vector<Finding> findings = run.findings();
  report(findings, module.source, true);
  report(run.notes(), module.source, false);
  unseen_error_ = error_after(run, findings);
}

std::uint32_t Gpu::stream_number(cudaStream_t stream) const {
  const Address number = address_of(stream);
  require(number == 0 || (number <= last_stream && streams.contains(static_cast<std::uint32_t>(number))),
          cudaErrorInvalidResourceHandle);
  return static_cast<std::uint32_t>(number);
}

void Gpu::log(const HostCall& call, Stretch stretch) {
  if (recorder) recorder->add_call(call, stretch, memory);
}

// Only now does a real host hear of a kernel's printf, or of its failure.
void Gpu::host_has_waited() {
  std::fwrite(unflushed_.data(), 1, unflushed_.size(), stdout);
  unflushed_.clear();
  if (unseen_error_ != cudaSuccess) sticky_error = std::exchange(unseen_error_, cudaSuccess);
}

void Gpu::record_event(const HostCall& call) {
  timeline.record(call);
  log(call);
}

void Gpu::wait(const HostCall& call) {
  timeline.wait(call);
  log(call);
  if (call.kind != HostCall::Kind::StreamWaitsEvent) host_has_waited();
}

void Gpu::reset() {
  wait({.kind = HostCall::Kind::WaitAll});
  for (const Address pointer : std::set(allocated_))
    if (host.find(pointer) == nullptr) free(pointer, false, false);
  streams.clear();
  events.clear();
  sticky_error = last_error() = cudaSuccess;
}

void Gpu::finish() {
  const std::lock_guard alone(mutex_);
  report_early_reads();
  if (!unflushed_.empty())
    voice_.warn(
        {{},
         "the program ends without waiting for a kernel that prints; on a real GPU that output can be lost"});
  host_has_waited();
}

}  // namespace warpwalk::runtime
