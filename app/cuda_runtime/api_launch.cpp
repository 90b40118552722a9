// The CUDA runtime's functions for kernels, and those that clang's own code calls.
#include <algorithm>
#include <cstdlib>

#include "app/cuda_runtime/gpu.h"
#include "core/base/phrases.h"
#include "core/compile/demangle.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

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

BlockNeeds needs_of(const Kernel& kernel, std::uint64_t threads, std::uint64_t dynamic_shared_bytes) {
  const ptx::Program& program = kernel.program;
  return {threads, std::min(program.estimated_registers, kernel.preset->limits.registers_per_thread),
          program.static_shared_bytes + dynamic_shared_bytes, program.parameter_bytes};
}

struct LaunchRequest {
  const void* kernel;
  Configuration shape;
  void** arguments;
  std::optional<Dim3> cluster;
  bool cooperates = false;
};

Dim3 sides_of(dim3 size) { return {size.x, size.y, size.z}; }

// The arguments are copied now, since a graph launches later.
StreamWork work_of_launch(Gpu& gpu, const LaunchRequest& request) {
  const Kernel& kernel = *gpu.function(request.kernel).kernel;
  const Dim3 grid = sides_of(request.shape.grid), block = sides_of(request.shape.block);
  if (request.cooperates && !launch_refusal(*gpu.preset, grid, block, {})) {
    const std::uint64_t room =
        std::uint64_t{gpu.preset->multiprocessors} *
        occupancy(*gpu.preset, needs_of(kernel, block.volume(), request.shape.shared_bytes))
            .blocks_per_multiprocessor;
    if (grid.volume() > room)
      throw ApiError{cudaErrorCooperativeLaunchTooLarge,
                     "all its blocks must be on the GPU at once, which has room for " + with_commas(room),
                     "Size the grid with `cudaOccupancyMaxActiveBlocksPerMultiprocessor`."};
  }
  std::vector<std::string> values;
  for (const ptx::Slot& slot : kernel.program.functions[0].parameters) {
    require(request.arguments != nullptr, "the list of arguments is null");
    values.emplace_back(static_cast<const char*>(request.arguments[values.size()]), slot.bytes);
  }
  return [=](Gpu& on, cudaStream_t stream) mutable {
    std::vector<void*> arguments;
    for (std::string& value : values) arguments.push_back(value.data());
    on.function(request.kernel).cooperates = request.cooperates;
    on.launch(request.kernel, grid, block, arguments.data(), request.shape.shared_bytes, stream,
              request.cluster);
  };
}

void submit_launch(Gpu& gpu, const LaunchRequest& request) {
  gpu.submit(request.shape.stream, cudaGraphNodeTypeKernel, work_of_launch(gpu, request));
}

}  // namespace

StreamWork warpwalk::runtime::work_of_kernel(Gpu& gpu, const cudaKernelNodeParams& launch) {
  return work_of_launch(
      gpu, {launch.func, {launch.gridDim, launch.blockDim, launch.sharedMemBytes}, launch.kernelParams});
}

extern "C" {

void** __cudaRegisterFatBinary(void* binary) { return static_cast<void**>(binary); }
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}

void __cudaRegisterFunction(void** handle, const void* stub, const char* symbol) {
  Gpu::serve([&](Gpu& gpu) { gpu.register_function(module_of(handle), stub, plain_symbol(symbol)); });
}

void __cudaRegisterVar(void** handle, const void* shadow, const char* symbol) {
  Gpu::serve([&](Gpu& gpu) { gpu.register_variable(module_of(handle), shadow, plain_symbol(symbol)); });
}

void __cudaUsePerThreadStreams() {
  Gpu::serve([](Gpu& gpu) { gpu.per_thread_streams = true; });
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
  return Gpu::serve(
      [&](Gpu& gpu) { submit_launch(gpu, {kernel, {grid, block, shared_bytes, stream}, arguments}); });
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    submit_launch(gpu, {.kernel = kernel,
                        .shape = {grid, block, shared_bytes, stream},
                        .arguments = arguments,
                        .cooperates = true});
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  return Gpu::serve([&](Gpu& gpu) {
    require(config != nullptr && (config->numAttrs == 0 || config->attrs != nullptr),
            "its configuration, or the list of attributes there, is null");
    LaunchRequest request{
        kernel, {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream}, arguments};
    for (const auto& [id, value] : std::span(config->attrs, config->numAttrs)) {
      if (id == cudaLaunchAttributeClusterDimension)
        request.cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
      if (id == cudaLaunchAttributeCooperative) request.cooperates = value.cooperative != 0;
    }
    submit_launch(gpu, request);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(attributes);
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
    if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed)
      function.allows_large_clusters = value != 0;
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    require(value >= 0 && value + function.kernel->program.static_shared_bytes <=
                              gpu.preset->limits.shared_bytes_per_block,
            "it asks for more shared memory than a block can have");
    function.dynamic_shared_limit = value;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache) {
  return Gpu::serve([&](Gpu& gpu) { gpu.function(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig) {
  return cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferNone);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block,
                                                          size_t shared_bytes) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(blocks);
    require(block > 0, "the block has no threads");
    *blocks =
        static_cast<int>(occupancy(*gpu.preset, needs_of(*gpu.function(kernel).kernel, block, shared_bytes))
                             .blocks_per_multiprocessor);
  });
}
