// CUDA's keywords and built-in variables, and the parts of the C library that a kernel can call.
#pragma once

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "../../common/traits.h"

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#ifndef __HIPCC__
#define __NVCC__ 1
#endif
#define CUDA_VERSION 12000
#define CUDART_VERSION 12000

#include "../vector_types.h"

#define __grid_constant__ __attribute__((annotate("grid_constant")))
#define __cluster_dims__(...) __attribute__((annotate("cluster_dims", __VA_ARGS__)))
// nvcc takes `__shared__ alignas(16) int a[4]`, but after one of the attributes above clang takes only another.
#define alignas(...) __attribute__((aligned([] { struct Probe { alignas(__VA_ARGS__) char first; }; return alignof(Probe); }())))

#define __WW_DEVICE static __device__ __WW_INLINE
#define __WW_MEMBER __device__ __WW_INLINE

typedef unsigned int uint;
typedef unsigned short ushort;
typedef unsigned long ulong;

#define __WW_AXIS(axis, special)                          \
  __declspec(property(get = __##axis)) unsigned axis;     \
  __WW_DEVICE unsigned __##axis() { return __nvvm_read_ptx_sreg_##special##_##axis(); }
#define __WW_BUILT_IN(name, special)                                       \
  struct __ww_##name {                                                     \
    __WW_AXIS(x, special) __WW_AXIS(y, special) __WW_AXIS(z, special)      \
    __WW_MEMBER operator dim3() const { return {__x(), __y(), __z()}; }    \
    __WW_MEMBER operator uint3() const { return {__x(), __y(), __z()}; }   \
  };                                                                       \
  extern const __device__ __attribute__((weak)) __ww_##name name;
__WW_BUILT_IN(threadIdx, tid)
__WW_BUILT_IN(blockIdx, ctaid)
__WW_BUILT_IN(blockDim, ntid)
__WW_BUILT_IN(gridDim, nctaid)
constexpr int warpSize = __WW_WARP_WIDTH;

extern "C" {
__device__ int vprintf(const char*, const char*);
__device__ int printf(const char*, ...);
__device__ void* malloc(size_t) __attribute__((nothrow));
__device__ void free(void*) __attribute__((nothrow));
__device__ void __assertfail(const char*, const char*, unsigned, const char*, size_t) __attribute__((noreturn));
__WW_DEVICE void __assert_fail(const char* test, const char* file, unsigned line, const char* function) {
  __assertfail(test, file, line, function, 1);
}
}
__WW_DEVICE void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
__WW_DEVICE void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }
__WW_DEVICE long clock() { return __nvvm_read_ptx_sreg_clock(); }
__WW_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }
namespace std {
using ::memcpy;
using ::memset;
using ::printf;
}  // namespace std
