#include "app/cuda_runtime/device_properties.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "app/cuda_runtime/gpu.h"
#include "core/preset/target.h"

namespace warpwalk::runtime {
namespace {

void set_capability(cudaDeviceProp& device, const std::string& capability) {
  unsigned amd = 0;
  if (std::sscanf(capability.c_str(), "%d.%d", &device.major, &device.minor) == 2) return;
  const bool is_amd = std::sscanf(capability.c_str(), "gfx%u", &amd) == 1 && amd >= 100;
  device.major = is_amd ? static_cast<int>(amd / 100) : 8;  // Others get what their kernels are compiled for.
  device.minor = is_amd ? static_cast<int>(amd / 10 % 10) : 0;
}

template <std::size_t Axes>
void set_sides(int (&sides)[Axes], const std::array<int, Axes>& values) {
  std::ranges::copy(values, sides);
}

// By compute capability, after the technical specifications in CUDA's programming guide.
void set_texture_limits(cudaDeviceProp& device) {
  const auto by_age = [&](int first, int fermi, int pascal) {
    return device.major < 2 ? first : device.major < 6 ? fermi : pascal;
  };
  const int wide = by_age(65536, 65536, 131072), tall = by_age(32768, 65536, 65536),
            layered = by_age(8192, 16384, 32768);
  const int deep = device.major < 3 ? 2048 : by_age(0, 4096, 16384), layers = by_age(512, 2048, 2048);
  device.maxTexture1D = by_age(8192, 65536, 131072);
  device.maxTexture1DLinear = by_age(1 << 27, 1 << 27, 1 << 28);
  device.maxTexture1DMipmap = device.maxTextureCubemap = device.maxSurface1D = device.maxSurfaceCubemap =
      layered;
  for (auto* sides : {&device.maxTexture2D, &device.maxSurface2D}) set_sides(*sides, {wide, tall});
  for (auto* sides : {&device.maxTexture2DMipmap, &device.maxTexture2DGather})
    set_sides(*sides, {layered, layered});
  for (auto* sides : {&device.maxTexture3D, &device.maxSurface3D}) set_sides(*sides, {deep, deep, deep});
  for (auto* sides : {&device.maxTexture1DLayered, &device.maxSurface1DLayered})
    set_sides(*sides, {layered, layers});
  for (auto* sides : {&device.maxTexture2DLayered, &device.maxSurface2DLayered})
    set_sides(*sides, {layered, layered, layers});
  for (auto* sides : {&device.maxTextureCubemapLayered, &device.maxSurfaceCubemapLayered})
    set_sides(*sides, {layered, layers / 6 * 6});
  set_sides(device.maxTexture3DAlt, {deep / 2, deep / 2, deep * 2});
  set_sides(device.maxTexture2DLinear, {wide, std::min(tall, 65000), 2097120});
  device.surfaceAlignment = device.textureAlignment = 512;
  device.texturePitchAlignment = 32;
  device.imageSupport = 1;
}

// What Warpwalk lacks, such as access to pageable memory, stays 0.
void set_abilities(cudaDeviceProp& device, const Preset& preset) {
  using enum Feature;
  device.cooperativeLaunch = device.computePreemptionSupported = device.memoryPoolsSupported =
      device.major >= 6;
  device.streamPrioritiesSupported = preset.has(ManagedMemory);
  device.hostRegisterSupported = preset.has(MappedMemory);
  // Windows of the L2 cache are accepted, with no effect.
  if (preset.vendor == Vendor::Nvidia && device.major >= 8)
    device.accessPolicyMaxWindowSize = device.persistingL2CacheMaxSize = device.l2CacheSize;
  device.clusterLaunch = preset.has(BlockClusters);
  device.globalL1CacheSupported = device.localL1CacheSupported = preset.memory.l1.bytes > 0;
  if (preset.multiprocessor.fp64_lanes > 0)
    device.singleToDoublePrecisionPerfRatio =
        static_cast<int>(preset.multiprocessor.fp32_lanes / preset.multiprocessor.fp64_lanes);
  device.arch = {preset.has(GlobalAtomics),
                 preset.has(GlobalAtomics),
                 preset.has(SharedAtomics),
                 preset.has(SharedAtomics),
                 preset.has(FloatAtomicAdd),
                 preset.has(GlobalAtomics64),
                 preset.has(SharedAtomics64),
                 preset.has(Doubles),
                 preset.has(Vote),
                 preset.has(Ballot),
                 preset.has(Shuffle),
                 1,
                 1,
                 1,
                 1,
                 preset.limits.grid.z > 1,
                 0};
}

}  // namespace

cudaDeviceProp properties_of(const Preset& preset) {
  const auto as_int = [](std::uint64_t value) {
    return static_cast<int>(std::min<std::uint64_t>(value, INT32_MAX));
  };
  const LaunchLimits& limits = preset.limits;
  cudaDeviceProp device{};
  preset.name.copy(device.name, sizeof device.name - 1);
  set_capability(device, preset.compute_capability);
  device.totalGlobalMem = preset.dram.bytes;
  device.sharedMemPerBlockOptin = limits.shared_bytes_per_block;
  device.sharedMemPerBlock =
      std::min(limits.shared_bytes_per_block, preset.vendor == Vendor::Nvidia ? kSharedWithoutAsking : ~0U);
  device.sharedMemPerMultiprocessor = preset.occupancy.shared_bytes;
  device.totalConstMem = limits.constant_bytes;
  device.memPitch = INT32_MAX;
  device.reservedSharedMemPerBlock = preset.occupancy.shared_reserved;
  device.multiProcessorCount = as_int(preset.multiprocessors);
  device.warpSize = as_int(preset.multiprocessor.warp_width);
  device.regsPerBlock = device.regsPerMultiprocessor = as_int(preset.occupancy.registers);
  device.maxThreadsPerBlock = as_int(limits.threads_per_block);
  device.maxThreadsPerMultiProcessor = as_int(preset.occupancy.warp_slots) * device.warpSize;
  device.maxBlocksPerMultiProcessor = as_int(preset.occupancy.block_slots);
  std::ranges::copy(std::array{as_int(limits.block.x), as_int(limits.block.y), as_int(limits.block.z)},
                    device.maxThreadsDim);
  std::ranges::copy(std::array{as_int(limits.grid.x), as_int(limits.grid.y), as_int(limits.grid.z)},
                    device.maxGridSize);
  device.clockRate = device.clockInstructionRate = as_int(1000ULL * preset.clock_mhz);
  // Programs work out the bandwidth as 2 x clock x width.
  device.memoryBusWidth = as_int(preset.dram.bus_bits);
  device.memoryClockRate =
      as_int(std::llround(preset.dram.gigabytes_per_second * 1e6 * 4 / preset.dram.bus_bits));
  device.l2CacheSize = as_int(preset.memory.l2.bytes);
  device.asyncEngineCount = as_int(preset.host.copy_engines);
  device.deviceOverlap = preset.host.copy_engines > 0;
  device.concurrentKernels = preset.host.concurrent_kernels > 1;
  device.integrated = preset.host.unified_memory;
  device.ECCEnabled = preset.dram.ecc;
  device.canMapHostMemory = preset.has(Feature::MappedMemory);
  device.unifiedAddressing = preset.has(Feature::UnifiedAddressing);
  device.managedMemory = device.concurrentManagedAccess = preset.has(Feature::ManagedMemory);
  gfx_name(preset).copy(device.gcnArchName, sizeof device.gcnArchName - 1);
  preset.id.copy(device.uuid.bytes, sizeof device.uuid.bytes);
  set_texture_limits(device);
  set_abilities(device, preset);
  return device;
}

}  // namespace warpwalk::runtime
