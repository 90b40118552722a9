// The CUDA runtime's functions for kernels, streams and events, and those that clang's own code calls.
#include <algorithm>
#include <cstdlib>

#include "app/runtime/gpu.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

using CallKind = HostCall::Kind;

struct Configuration {
  dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
};
thread_local std::vector<Configuration> configurations;

struct FatBinary {
  int magic, version;
  const char* data;  // The module's number, as text.
};

std::size_t module_of(void** handle) {
  return std::strtoul(reinterpret_cast<FatBinary*>(handle)->data, nullptr, 10);
}

std::string event_name(Gpu& gpu, cudaEvent_t event) {
  require(address_of(event) <= gpu.last_event &&
              gpu.events.contains(static_cast<std::uint32_t>(address_of(event))),
          cudaErrorInvalidResourceHandle);
  return "event" + std::to_string(address_of(event));
}

void wait_for_event(Gpu& gpu, CallKind kind, cudaEvent_t event, cudaStream_t stream) {
  const HostCall call{kind, event_name(gpu, event), gpu.stream_number(stream)};
  if (gpu.timeline.time_of(call.name)) gpu.wait(call);
}

BlockNeeds needs_of(const Kernel& kernel, std::uint64_t threads, std::uint64_t dynamic_shared_bytes) {
  const ptx::Program& program = kernel.program;
  return {threads, std::min(program.estimated_registers, kernel.preset->limits.registers_per_thread),
          program.static_shared_bytes + dynamic_shared_bytes, program.parameter_bytes};
}

}  // namespace

extern "C" {

void** __cudaRegisterFatBinary(void* binary) { return static_cast<void**>(binary); }
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}

void __cudaRegisterFunction(void** handle, const void* stub, const char* symbol) {
  Gpu::serve([&](Gpu& gpu) { gpu.register_function(module_of(handle), stub, symbol); });
}

void __cudaRegisterVar(void** handle, const void* shadow, const char* symbol) {
  Gpu::serve([&](Gpu& gpu) { gpu.register_variable(module_of(handle), shadow, symbol); });
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  configurations.push_back({grid, block, shared_bytes, stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream) {
  const Configuration last = configurations.empty() ? Configuration{} : configurations.back();
  if (!configurations.empty()) configurations.pop_back();
  std::tie(*grid, *block, *shared_bytes, *stream) =
      std::tie(last.grid, last.block, last.shared_bytes, last.stream);
  return cudaSuccess;
}

}  // extern "C"

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    gpu.launch(kernel, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, arguments, shared_bytes,
               stream);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return Gpu::serve([&](Gpu& gpu) {
    require(attributes != nullptr);
    const Gpu::Function& function = gpu.function(kernel);
    const ptx::Program& program = function.kernel->program;
    const std::uint32_t width = gpu.preset->multiprocessor.warp_width;
    std::uint32_t threads =
        program.max_threads != 0 ? program.max_threads : gpu.preset->limits.threads_per_block;
    while (threads > width &&
           occupancy(*gpu.preset, needs_of(*function.kernel, threads, 0)).blocks_per_multiprocessor == 0)
      threads -= width;
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    *attributes = {};
    attributes->sharedSizeBytes = program.static_shared_bytes;
    attributes->localSizeBytes = program.functions[0].frame_bytes;
    attributes->maxThreadsPerBlock = static_cast<int>(threads);
    attributes->numRegs = static_cast<int>(needs_of(*function.kernel, 0, 0).registers_per_thread);
    attributes->ptxVersion = attributes->binaryVersion = 10 * device.major + device.minor;
    attributes->maxDynamicSharedSizeBytes = static_cast<int>(
        function.dynamic_shared_limit != 0 ? function.dynamic_shared_limit
                                           : device.sharedMemPerBlock - program.static_shared_bytes);
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return Gpu::serve([&](Gpu& gpu) {
    Gpu::Function& function = gpu.function(kernel);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    require(value >= 0 && value + function.kernel->program.static_shared_bytes <=
                              gpu.preset->limits.shared_bytes_per_block);
    function.dynamic_shared_limit = value;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache) {
  return Gpu::serve([&](Gpu& gpu) { gpu.function(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block,
                                                          size_t shared_bytes) {
  return Gpu::serve([&](Gpu& gpu) {
    require(blocks != nullptr && block > 0);
    *blocks =
        static_cast<int>(occupancy(*gpu.preset, needs_of(*gpu.function(kernel).kernel, block, shared_bytes))
                             .blocks_per_multiprocessor);
  });
}

cudaError_t cudaDeviceSynchronize() {
  return Gpu::serve([](Gpu& gpu) { gpu.wait({CallKind::WaitAll}); });
}
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return Gpu::serve([&](Gpu& gpu) {
    require(stream != nullptr);
    gpu.streams.insert(++gpu.last_stream);
    if ((flags & cudaStreamNonBlocking) != 0) gpu.timeline.detach(gpu.last_stream);
    *stream = reinterpret_cast<cudaStream_t>(Address{gpu.last_stream});
  });
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    require(gpu.streams.erase(gpu.stream_number(stream)) != 0, cudaErrorInvalidResourceHandle);
  });
}
cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) { gpu.wait({CallKind::WaitStream, "", gpu.stream_number(stream)}); });
}
cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    require(gpu.timeline.poll(gpu.timeline.end_of(gpu.stream_number(stream))), cudaErrorNotReady);
    gpu.wait({CallKind::WaitStream, "", gpu.stream_number(stream)});
  });
}
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return Gpu::serve([&](Gpu& gpu) { wait_for_event(gpu, CallKind::StreamWaitsEvent, event, stream); });
}

// The host's thread stands in for the driver's, so these wait for the stream.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  const cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaSuccess) function(data);
  return status;
}
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned) {
  callback(stream, cudaStreamSynchronize(stream), data);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return Gpu::serve([&](Gpu& gpu) {
    require(event != nullptr);
    gpu.events[++gpu.last_event] = (flags & cudaEventDisableTiming) == 0;
    *event = reinterpret_cast<cudaEvent_t>(Address{gpu.last_event});
  });
}
cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }
cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return Gpu::serve([&](Gpu& gpu) {
    event_name(gpu, event);
    gpu.events.erase(static_cast<std::uint32_t>(address_of(event)));
  });
}
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    gpu.record_event({CallKind::Record, event_name(gpu, event), gpu.stream_number(stream)});
  });
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return Gpu::serve([&](Gpu& gpu) { wait_for_event(gpu, CallKind::WaitEvent, event, nullptr); });
}
cudaError_t cudaEventQuery(cudaEvent_t event) {
  return Gpu::serve([&](Gpu& gpu) {
    require(gpu.timeline.poll(gpu.timeline.time_of(event_name(gpu, event)).value_or(0)), cudaErrorNotReady);
    wait_for_event(gpu, CallKind::WaitEvent, event, nullptr);
  });
}
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return Gpu::serve([&](Gpu& gpu) {
    require(milliseconds != nullptr);
    const auto time_of = [&](cudaEvent_t event) {
      const std::optional<double> time = gpu.timeline.time_of(event_name(gpu, event));
      require(time && gpu.events[static_cast<std::uint32_t>(address_of(event))],
              cudaErrorInvalidResourceHandle);
      return *time;
    };
    *milliseconds = static_cast<float>((time_of(stop) - time_of(start)) / 1000);
  });
}
