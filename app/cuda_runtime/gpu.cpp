// The GPU's life, its calls and its waits.
#include "app/cuda_runtime/gpu.h"

#include <cstdio>
#include <utility>

#include "core/base/os_native.h"
#include "core/base/phrases.h"

namespace warpwalk::runtime {
namespace {

std::vector<std::string> names_of(const std::vector<ProgramFile>& files) {
  std::vector<std::string> names;
  for (const ProgramFile& file : files) names.push_back(file.source.file);
  return names;
}

}  // namespace

Gpu::Gpu(const std::vector<ProgramFile>& files, const Preset& chosen, const PrepareOptions& prepare_options,
         RunOptions run_options, Voice voice, bool records)
    : preset(std::make_shared<Preset>(chosen)),
      timeline(chosen),
      sites(names_of(files)),
      past_launches(prepare_options.limits),
      prepare_options_(prepare_options),
      run_options_(run_options),
      voice_(std::move(voice)) {
  if (records) recorder.emplace(prepare_options.limits);
  if (run_options.check || run_options.checks_beside)
    checks_.emplace(memory, host, timeline, sites,
                    [this](Finding finding, const std::vector<Site>& places, bool is_mistake) {
                      report_on_host(std::move(finding), places, is_mistake);
                    });
  load_all(files);
  at_start_ = memory;
  instance_ = this;
  os::on_memory_fault(on_fault, [] {
    const std::lock_guard alone(instance_->mutex_);
    instance_->checks_->watch.after_step();
  });
}

cudaError_t& Gpu::last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t Gpu::serve(const std::function<void(Gpu&)>& body) {
  Gpu& gpu = *instance_;
  const std::lock_guard alone(gpu.mutex_);
  const bool had_failed = gpu.sticky_error != cudaSuccess;
  ApiError result{cudaSuccess};
  gpu.site_ = gpu.sites.here();
  if (gpu.checks_) gpu.checks_->before_call();
  try {
    body(gpu);
  } catch (const ApiError& failed) {
    result = failed;
  } catch (const InputError& error) {
    gpu.voice_.fail(error);
  } catch (const std::bad_alloc&) {
    result = {cudaErrorMemoryAllocation, "this computer has too little memory for it"};
  }
  if (gpu.sticky_error != cudaSuccess) result = gpu.kernel_failure_;
  if (result.error != cudaSuccess && result.error != cudaErrorNotReady) {
    last_error() = result.error;
    if (!had_failed) gpu.report_failure(result);
  }
  if (gpu.checks_) gpu.checks_->after_call();
  return result.error;
}

cudaError_t Gpu::serve_library(const std::function<void(Gpu&)>& body) {
  const cudaError_t last = last_error(), error = serve(body);
  last_error() = last;
  return error;
}

void Gpu::announce_host_access(Stretch stretch, bool writes) {
  Gpu& gpu = *instance_;
  const std::lock_guard alone(gpu.mutex_);
  if (!gpu.checks_) return;
  if (gpu.host.find(stretch.start) != nullptr) gpu.checks_->on_host_access(stretch, writes);
  if (gpu.checks_->watch.is_closed(stretch)) gpu.checks_->watch.open();
}

HostChecks* Gpu::live_checks() {
  return checks_ && kernel_failure_.error == cudaSuccess ? &*checks_ : nullptr;
}

void Gpu::submit(cudaStream_t stream, cudaGraphNodeType type, StreamWork work) {
  if (const std::uint32_t number = stream_number(stream); graphs.is_capturing(number))
    graphs.capture(number, type, std::move(work));
  else
    work(*this, stream);
}

void Gpu::note_native_work(const std::string& name, cudaStream_t stream, UsedBytes touches) {
  const HostTimeline::Ticket ticket = timeline.mark(stream_number(stream));
  if (HostChecks* checks = live_checks()) checks->on_work({ticked(name), site_, ticket, std::move(touches)});
  report_on_host(
      {.kind = "not_modelled",
       .message = ticked(name) +
                  " is computed natively. It is not modelled, so it takes no time and has no counters."},
      {site_}, /*is_mistake=*/false);
}

std::string Gpu::label() const {
  std::string text;
  for (const auto& [number, name] : ranges) text += (text.empty() ? "" : " / ") + name;
  return text;
}

std::uint32_t Gpu::stream_number(cudaStream_t stream) {
  if (stream == cudaStreamLegacy) return 0;
  if (stream == cudaStreamPerThread || (stream == nullptr && per_thread_streams)) {
    thread_local const std::uint32_t kOwn = ++last_stream;
    return kOwn;
  }
  const Address number = address_of(stream);
  require(number == 0 || (number <= last_stream && streams.contains(static_cast<std::uint32_t>(number))),
          "the stream was never created, or has been destroyed", cudaErrorInvalidResourceHandle);
  return static_cast<std::uint32_t>(number);
}

void Gpu::log(const HostCall& call, Stretch stretch) {
  if (recorder) recorder->add_call(call, stretch, memory);
}

// Only now does a real host hear of a kernel's printf, or of its failure.
void Gpu::host_has_waited() {
  std::fwrite(unflushed_.data(), 1, unflushed_.size(), stdout);
  unflushed_.clear();
  sticky_error = kernel_failure_.error;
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
  const double time = timeline.time_of(event).value_or(0);
  if (timeline.has_waited_for(event)) return time;
  // The host's own work takes no time here, so on a card the event may or may not have happened by now.
  report_on_host({"early_read",
                  "",
                  {},
                  "`cudaEventElapsedTime` is given an event that the host has not waited for. Until it has "
                  "happened, that fails with `cudaErrorNotReady` and gives no time.",
                  "Call `cudaEventSynchronize` first."},
                 {site_});
  require(timeline.poll(time), "", cudaErrorNotReady);
  return time;
}

void Gpu::reset() {
  wait({.kind = HostCall::Kind::WaitAll});
  std::vector<HostBlock> blocks;
  for (const auto& [start, block] : host.blocks())
    if (block.owner != HostBlock::Owner::Program || block.is_registered()) blocks.push_back(block);
  for (const auto& [pointer, site] : allocated_at_)
    if (host.find(pointer) == nullptr) blocks.push_back({.device = pointer});
  for (const HostBlock& block : blocks) {
    release(block, Waiting::No);
    if (!block.is_registered() || block.host.bytes == 0)
      freed_[block.host.bytes > 0 ? block.host.start : block.device].by_reset = true;
  }
  restore_variables();
  for (auto& [stub, known] : functions_) known.dynamic_shared_limit = 0;
  streams.clear();
  events.clear();
  graphs = {};
  device_limits = kFirstLimits;
  kernel_failure_ = {cudaSuccess};
  sticky_error = last_error() = cudaSuccess;
}

void Gpu::finish() {
  const std::lock_guard alone(mutex_);
  if (checks_) checks_->finish();
  if (!unflushed_.empty())
    voice_.warn(
        {{},
         "the program ends without waiting for a kernel that prints; on a real GPU that output can be lost"});
  host_has_waited();
}

}  // namespace warpwalk::runtime
