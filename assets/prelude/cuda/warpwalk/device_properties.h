// What a program can ask about the device.
#pragma once

typedef struct CUuuid_st { char bytes[16]; } cudaUUID_t;

__WW_STRUCT(cudaDeviceProp) {
  char name[256];
  cudaUUID_t uuid;
  char luid[8];
  unsigned luidDeviceNodeMask;
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, reservedSharedMemPerBlock, totalConstMem;
  union { size_t sharedMemPerMultiprocessor, maxSharedMemoryPerMultiProcessor; };  // The second is HIP's name.
  size_t memPitch, textureAlignment, texturePitchAlignment, surfaceAlignment;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
  int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear, maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3];
  int maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap;
  int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2];
  int maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurfaceCubemap;
  int maxSurface1DLayered[2], maxSurface2DLayered[3], maxSurfaceCubemapLayered[2];
  int deviceOverlap, asyncEngineCount, concurrentKernels, kernelExecTimeoutEnabled, integrated, canMapHostMemory;
  int computeMode, ECCEnabled, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch, streamPrioritiesSupported;
  int globalL1CacheSupported, localL1CacheSupported, singleToDoublePrecisionPerfRatio, computePreemptionSupported;
  int pciBusID, pciDeviceID, pciDomainID, tccDriver, isMultiGpuBoard, multiGpuBoardGroupID;
  int hostNativeAtomicSupported, pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables;
  int canUseHostPointerForRegisteredMem, directManagedMemAccessFromHost, hostRegisterSupported;
  int hostRegisterReadOnlySupported, memoryPoolsSupported, sparseCudaArraySupported, deferredMappingCudaArraySupported;
  int timelineSemaphoreInteropSupported, gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering, ipcEventSupported;
  unsigned gpuDirectRDMAFlushWritesOptions, memoryPoolSupportedHandleTypes;
  int unifiedFunctionPointers;

  // HIP's own.
  char gcnArchName[256];
  int clockInstructionRate, isLargeBar, asicRevision, imageSupport;
  struct {
    unsigned hasGlobalInt32Atomics, hasGlobalFloatAtomicExch, hasSharedInt32Atomics, hasSharedFloatAtomicExch;
    unsigned hasFloatAtomicAdd, hasGlobalInt64Atomics, hasSharedInt64Atomics, hasDoubles;
    unsigned hasWarpVote, hasWarpBallot, hasWarpShuffle, hasFunnelShift, hasThreadFenceSystem, hasSyncThreadsExt;
    unsigned hasSurfaceFuncs, has3dGrid, hasDynamicParallelism;
  } arch;
};

// X(name, number, the property that it gives). The last is HIP's.
#define __WW_DEVICE_ATTRIBUTES(X) \
  X(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock) \
  X(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0]) \
  X(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1]) \
  X(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2]) \
  X(cudaDevAttrMaxGridDimX, 5, maxGridSize[0]) \
  X(cudaDevAttrMaxGridDimY, 6, maxGridSize[1]) \
  X(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2]) \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock) \
  X(cudaDevAttrTotalConstantMemory, 9, totalConstMem) \
  X(cudaDevAttrWarpSize, 10, warpSize) \
  X(cudaDevAttrMaxPitch, 11, memPitch) \
  X(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock) \
  X(cudaDevAttrClockRate, 13, clockRate) \
  X(cudaDevAttrTextureAlignment, 14, textureAlignment) \
  X(cudaDevAttrGpuOverlap, 15, deviceOverlap) \
  X(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount) \
  X(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled) \
  X(cudaDevAttrIntegrated, 18, integrated) \
  X(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory) \
  X(cudaDevAttrComputeMode, 20, computeMode) \
  X(cudaDevAttrMaxTexture1DWidth, 21, maxTexture1D) \
  X(cudaDevAttrMaxTexture2DWidth, 22, maxTexture2D[0]) \
  X(cudaDevAttrMaxTexture2DHeight, 23, maxTexture2D[1]) \
  X(cudaDevAttrMaxTexture3DWidth, 24, maxTexture3D[0]) \
  X(cudaDevAttrMaxTexture3DHeight, 25, maxTexture3D[1]) \
  X(cudaDevAttrMaxTexture3DDepth, 26, maxTexture3D[2]) \
  X(cudaDevAttrSurfaceAlignment, 30, surfaceAlignment) \
  X(cudaDevAttrConcurrentKernels, 31, concurrentKernels) \
  X(cudaDevAttrEccEnabled, 32, ECCEnabled) \
  X(cudaDevAttrPciBusId, 33, pciBusID) \
  X(cudaDevAttrPciDeviceId, 34, pciDeviceID) \
  X(cudaDevAttrTccDriver, 35, tccDriver) \
  X(cudaDevAttrMemoryClockRate, 36, memoryClockRate) \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth) \
  X(cudaDevAttrL2CacheSize, 38, l2CacheSize) \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor) \
  X(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount) \
  X(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing) \
  X(cudaDevAttrPciDomainId, 50, pciDomainID) \
  X(cudaDevAttrTexturePitchAlignment, 51, texturePitchAlignment) \
  X(cudaDevAttrComputeCapabilityMajor, 75, major) \
  X(cudaDevAttrComputeCapabilityMinor, 76, minor) \
  X(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported) \
  X(cudaDevAttrGlobalL1CacheSupported, 79, globalL1CacheSupported) \
  X(cudaDevAttrLocalL1CacheSupported, 80, localL1CacheSupported) \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
  X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor) \
  X(cudaDevAttrManagedMemory, 83, managedMemory) \
  X(cudaDevAttrIsMultiGpuBoard, 84, isMultiGpuBoard) \
  X(cudaDevAttrMultiGpuBoardGroupID, 85, multiGpuBoardGroupID) \
  X(cudaDevAttrHostNativeAtomicSupported, 86, hostNativeAtomicSupported) \
  X(cudaDevAttrSingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio) \
  X(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess) \
  X(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess) \
  X(cudaDevAttrComputePreemptionSupported, 90, computePreemptionSupported) \
  X(cudaDevAttrCanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem) \
  X(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch) \
  X(cudaDevAttrCooperativeMultiDeviceLaunch, 96, cooperativeMultiDeviceLaunch) \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin) \
  X(cudaDevAttrHostRegisterSupported, 99, hostRegisterSupported) \
  X(cudaDevAttrPageableMemoryAccessUsesHostPageTables, 100, pageableMemoryAccessUsesHostPageTables) \
  X(cudaDevAttrDirectManagedMemAccessFromHost, 101, directManagedMemAccessFromHost) \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor) \
  X(cudaDevAttrMaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize) \
  X(cudaDevAttrMaxAccessPolicyWindowSize, 109, accessPolicyMaxWindowSize) \
  X(cudaDevAttrReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock) \
  X(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported) \
  X(cudaDevAttrClusterLaunch, 120, clusterLaunch) \
  X(cudaDevAttrImageSupport, 1000, imageSupport)
__WW_ENUM(cudaDeviceAttr, __WW_DEVICE_ATTRIBUTES(__WW_ENUMERATOR));
