// The GPU's life, its findings and its waits.
#include "app/runtime/gpu.h"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "core/base/os_native.h"
#include "core/scene/signatures.h"

namespace warpwalk::runtime {
namespace {

Gpu* the_gpu = nullptr;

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
        "warpwalk: the host touched memory from `cudaMalloc`, which only the GPU can reach; "
        "copy it with `cudaMemcpy`, or use `cudaMallocManaged`\n",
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
           modules_[0].source, /*are_mistakes=*/true);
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

double Gpu::time_of_event(const std::string& event) {
  const std::optional<double> time = timeline.time_of(event);
  require(time.has_value(), cudaErrorInvalidResourceHandle);
  // The host's own work takes no time here, so on a card the event may have happened after all.
  if (!timeline.poll(*time))
    voice_.warn({{},
                 "`cudaEventElapsedTime` is given an event that has not happened yet, and on a GPU then "
                 "fails with `cudaErrorNotReady`; call `cudaEventSynchronize` first"});
  return *time;
}

void Gpu::reset() {
  wait({.kind = HostCall::Kind::WaitAll});
  for (const Address pointer : std::set(allocated_))
    if (host.find(pointer) == nullptr) free_on_device(pointer, Waiting::No);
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
