// The CUDA runtime's API, as declarations. Plain C and C++ can include it, and so can Warpwalk's runtime.
#pragma once
// Helper headers look for these, to learn that the API is there.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include <stddef.h>

#include "vector_types.h"
#include "warpwalk/errors.h"
#include "warpwalk/device_properties.h"

#define CUDART_VERSION 12000
#define CUDARTAPI
#define CUDART_CB

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

__WW_ENUM(cudaMemcpyKind,
  cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault
);
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
typedef struct cudaArray* cudaArray_t;
typedef const struct cudaArray* cudaArray_const_t;
typedef void (*cudaHostFn_t)(void*);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void*);

// A literal, because programs also pass it as the null stream.
#define cudaStreamDefault 0x00

#define cudaStreamLegacy ((cudaStream_t)-1)
#define cudaStreamPerThread ((cudaStream_t)-2)

enum __WW_IN_CPP(: unsigned) {
  cudaStreamNonBlocking = 1,
  cudaEventDefault = 0, cudaEventBlockingSync = 1, cudaEventDisableTiming = 2,
  cudaHostAllocDefault = 0, cudaHostAllocPortable = 1, cudaHostAllocMapped = 2, cudaHostAllocWriteCombined = 4,
  cudaHostRegisterDefault = 0, cudaHostRegisterPortable = 1, cudaHostRegisterMapped = 2,
  cudaMemAttachGlobal = 1, cudaMemAttachHost = 2, cudaMemAttachSingle = 4,
  cudaDeviceScheduleAuto = 0, cudaDeviceScheduleSpin = 1, cudaDeviceScheduleYield = 2, cudaDeviceBlockingSync = 4,
  cudaDeviceScheduleBlockingSync = 4, cudaDeviceMapHost = 8,
  cudaDeviceLmemResizeToMax = 16, cudaOccupancyDefault = 0, cudaGraphInstantiateFlagAutoFreeOnLaunch = 1,
  cudaArrayDefault = 0, cudaArrayLayered = 1, cudaArraySurfaceLoadStore = 2, cudaArrayCubemap = 4
};
enum { cudaCpuDeviceId = -1 };
__WW_ENUM(cudaComputeMode, cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited, cudaComputeModeExclusiveProcess);
__WW_ENUM(cudaFuncCache, cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual);
__WW_ENUM(cudaFuncAttribute, cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout = 9,
                         cudaFuncAttributeNonPortableClusterSizeAllowed = 14);
__WW_ENUM(cudaSharedCarveout, cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1 = 0, cudaSharedmemCarveoutMaxShared = 100);
__WW_ENUM(cudaSharedMemConfig, cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte);
__WW_ENUM(cudaLimit, cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize, cudaLimitDevRuntimeSyncDepth,
                 cudaLimitDevRuntimePendingLaunchCount, cudaLimitMaxL2FetchGranularity, cudaLimitPersistingL2CacheSize);
__WW_STRUCT(cudaFuncAttributes) {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};

__WW_ENUM(cudaAccessProperty, cudaAccessPropertyNormal, cudaAccessPropertyStreaming, cudaAccessPropertyPersisting);
__WW_STRUCT(cudaAccessPolicyWindow) { void* base_ptr; size_t num_bytes; float hitRatio; cudaAccessProperty hitProp, missProp; };
__WW_ENUM(cudaLaunchAttributeID, cudaLaunchAttributeIgnore, cudaLaunchAttributeAccessPolicyWindow, cudaLaunchAttributeCooperative,
                             cudaLaunchAttributeClusterDimension = 4, cudaLaunchAttributePriority = 8);
typedef union cudaLaunchAttributeValue {
  char pad[64];
  cudaAccessPolicyWindow accessPolicyWindow;
  int cooperative, priority;
  struct { unsigned x, y, z; } clusterDim;
} cudaLaunchAttributeValue;
__WW_STRUCT(cudaLaunchAttribute) { cudaLaunchAttributeID id; cudaLaunchAttributeValue val; };
#define cudaStreamAttrID cudaLaunchAttributeID
#define cudaStreamAttrValue cudaLaunchAttributeValue
#define cudaStreamAttributeAccessPolicyWindow cudaLaunchAttributeAccessPolicyWindow
__WW_STRUCT(cudaLaunchConfig_t) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
};
__WW_ENUM(cudaDriverEntryPointQueryResult, cudaDriverEntryPointSuccess, cudaDriverEntryPointSymbolNotFound);
enum { cudaEnableDefault };

__WW_ENUM(cudaChannelFormatKind, cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat, cudaChannelFormatKindNone);
__WW_STRUCT(cudaChannelFormatDesc) { int x, y, z, w; cudaChannelFormatKind f; };
__WW_ENUM(cudaResourceType, cudaResourceTypeArray, cudaResourceTypeMipmappedArray, cudaResourceTypeLinear, cudaResourceTypePitch2D);
__WW_STRUCT(cudaResourceDesc) {
  cudaResourceType resType;
  union {
    struct { void* devPtr; cudaChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D;
    struct { void* devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
    struct { cudaArray_t array; } array;
  } res;
};
__WW_ENUM(cudaTextureAddressMode, cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder);
__WW_ENUM(cudaTextureFilterMode, cudaFilterModePoint, cudaFilterModeLinear);
__WW_ENUM(cudaTextureReadMode, cudaReadModeElementType, cudaReadModeNormalizedFloat);
__WW_STRUCT(cudaTextureDesc) {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
};
typedef struct cudaResourceViewDesc cudaResourceViewDesc;

__WW_STRUCT(cudaExtent) { size_t width, height, depth; };
__WW_STRUCT(cudaPos) { size_t x, y, z; };
__WW_STRUCT(cudaPitchedPtr) { void* ptr; size_t pitch, xsize, ysize; };
__WW_STRUCT(cudaMemcpy3DParms) {
  cudaArray_t srcArray; cudaPos srcPos; cudaPitchedPtr srcPtr;
  cudaArray_t dstArray; cudaPos dstPos; cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};
__WW_MAKER(cudaExtent, (size_t width, size_t height, size_t depth), width, height, depth)
__WW_MAKER(cudaPos, (size_t x, size_t y, size_t z), x, y, z)
__WW_MAKER(cudaPitchedPtr, (void* ptr, size_t pitch, size_t xsize, size_t ysize), ptr, pitch, xsize, ysize)

__WW_ENUM(cudaMemoryType, cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged);
__WW_STRUCT(cudaPointerAttributes) { cudaMemoryType type; int device; void *devicePointer, *hostPointer; };
__WW_ENUM(cudaMemoryAdvise,
  cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy
);
__WW_ENUM(cudaMemLocationType, cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost);
__WW_STRUCT(cudaMemLocation) { cudaMemLocationType type; int id; };
typedef struct CUmemPoolHandle_st* cudaMemPool_t;
__WW_ENUM(cudaMemPoolAttr, cudaMemPoolAttrReleaseThreshold = 4);
__WW_ENUM(cudaDataType, CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_R_32I = 10, CUDA_R_16BF = 14);
typedef cudaDataType cudaDataType_t;

__WW_IN_CPP(extern "C" {)
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
const char* cudaGetErrorName(cudaError_t);
const char* cudaGetErrorString(cudaError_t);

cudaError_t cudaGetDeviceCount(int*);
cudaError_t cudaGetDevice(int*);
cudaError_t cudaSetDevice(int);
cudaError_t cudaChooseDevice(int*, const cudaDeviceProp*);
cudaError_t cudaSetDeviceFlags(unsigned);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp*, int device);
cudaError_t cudaDeviceGetAttribute(int*, cudaDeviceAttr, int device);
cudaError_t cudaDeviceSetLimit(cudaLimit, size_t);
cudaError_t cudaDeviceGetLimit(size_t*, cudaLimit);
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaThreadSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaThreadExit();
cudaError_t cudaDriverGetVersion(int*);
cudaError_t cudaRuntimeGetVersion(int*);
cudaError_t cudaGetDeviceFlags(unsigned*);
cudaError_t cudaDeviceCanAccessPeer(int*, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t*, int device);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void* value);
cudaError_t cudaCtxResetPersistingL2Cache();
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();

cudaError_t cudaMalloc(void**, size_t bytes);
cudaError_t cudaMallocAsync(void**, size_t bytes, cudaStream_t);
cudaError_t cudaMallocManaged(void**, size_t bytes, unsigned flags __WW_OR(cudaMemAttachGlobal));
cudaError_t cudaMallocPitch(void**, size_t* pitch, size_t row_bytes, size_t rows);
cudaError_t cudaMallocHost(void**, size_t bytes);
cudaError_t cudaHostAlloc(void**, size_t bytes, unsigned flags);
cudaError_t cudaHostRegister(void*, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void*);
cudaError_t cudaHostGetDevicePointer(void**, void* host, unsigned flags);
cudaError_t cudaFree(void*);
cudaError_t cudaFreeAsync(void*, cudaStream_t);
cudaError_t cudaFreeHost(void*);
cudaError_t cudaMemGetInfo(size_t* free, size_t* total);
cudaError_t cudaMemPrefetchAsync(const void*, size_t bytes, int device, cudaStream_t __WW_OR(0));
cudaError_t cudaMemset(void*, int value, size_t bytes);
cudaError_t cudaMemsetAsync(void*, int value, size_t bytes, cudaStream_t __WW_OR(0));
cudaError_t cudaMemset2D(void*, size_t pitch, int value, size_t row_bytes, size_t rows);
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind, cudaStream_t __WW_OR(0));
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t row_bytes, size_t rows, cudaMemcpyKind);
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t row_bytes, size_t rows, cudaMemcpyKind, cudaStream_t __WW_OR(0));
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset __WW_OR(0), cudaMemcpyKind __WW_OR(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset __WW_OR(0), cudaMemcpyKind __WW_OR(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind, cudaStream_t __WW_OR(0));
cudaError_t cudaGetSymbolAddress(void**, const void* symbol);
cudaError_t cudaGetSymbolSize(size_t*, const void* symbol);
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind, cudaStream_t __WW_OR(0));
cudaError_t cudaMalloc3D(cudaPitchedPtr*, cudaExtent);
cudaError_t cudaMemset3D(cudaPitchedPtr, int value, cudaExtent);
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms*);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms*, cudaStream_t __WW_OR(0));
cudaError_t cudaMemAdvise(const void*, size_t bytes, cudaMemoryAdvise, int device);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes*, const void*);

cudaError_t cudaStreamCreate(cudaStream_t*);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t*, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t*, unsigned flags, int priority);
cudaError_t cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t, void* data, unsigned flags);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t bytes __WW_OR(0), unsigned flags __WW_OR(cudaMemAttachSingle));
cudaError_t cudaStreamSetAttribute(cudaStream_t, cudaStreamAttrID, const cudaStreamAttrValue*);
cudaError_t cudaStreamQuery(cudaStream_t);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned flags __WW_OR(0));
cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void* data);
cudaError_t cudaEventCreate(cudaEvent_t*);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t*, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t);
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t __WW_OR(0));
cudaError_t cudaEventQuery(cudaEvent_t);
cudaError_t cudaEventSynchronize(cudaEvent_t);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop);

cudaError_t cudaMallocArray(cudaArray_t*, const cudaChannelFormatDesc*, size_t width, size_t height __WW_OR(0), unsigned flags __WW_OR(0));
cudaError_t cudaMalloc3DArray(cudaArray_t*, const cudaChannelFormatDesc*, cudaExtent, unsigned flags __WW_OR(0));
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc*, cudaArray_const_t);
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t, size_t x_bytes, size_t y, size_t bytes, cudaMemcpyKind);
cudaError_t cudaFreeArray(cudaArray_t);
cudaError_t cudaMemcpy2DFromArray(void* to, size_t to_pitch, cudaArray_const_t, size_t x_bytes, size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind);
cudaError_t cudaMemcpyToArray(cudaArray_t, size_t x_bytes, size_t y, const void* from, size_t bytes, cudaMemcpyKind);
cudaError_t cudaMemcpy2DToArray(cudaArray_t, size_t x_bytes, size_t y, const void* from, size_t from_pitch, size_t row_bytes, size_t rows, cudaMemcpyKind);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t*, const cudaResourceDesc*, const cudaTextureDesc*, const cudaResourceViewDesc*);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t*, const cudaResourceDesc*);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t);

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes, cudaStream_t);
cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes __WW_OR(0), cudaStream_t __WW_OR(0));
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t*, const void* kernel, void** arguments);
cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags, cudaDriverEntryPointQueryResult* __WW_OR(0));
cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version, unsigned long long flags, cudaDriverEntryPointQueryResult* __WW_OR(0));
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, const void* kernel);
cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache);
cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block, size_t shared_bytes);
// What clang turns <<<...>>> into.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes __WW_OR(0), cudaStream_t __WW_OR(0));
void __cudaUsePerThreadStreams();
__WW_IN_CPP(})

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
__attribute__((constructor)) static void __ww_use_per_thread_streams() { __cudaUsePerThreadStreams(); }
#endif

__WW_BOTH cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  const cudaChannelFormatDesc made = {x, y, z, w, kind};
  return made;
}

#include "warpwalk/graphs.h"
