// CUDA's keywords. In a file of plain C or C++, those that place code or data mean nothing.
#pragma once
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __WW_PLACE(...) __attribute__((__VA_ARGS__))
#else
#define __WW_PLACE(...)
#endif
#define __host__ __WW_PLACE(host)
#define __device__ __WW_PLACE(device)
#define __global__ __WW_PLACE(global)
#define __shared__ __WW_PLACE(shared)
#define __constant__ __WW_PLACE(constant)
#define __managed__ __WW_PLACE(device)
#define __launch_bounds__(...) __WW_PLACE(launch_bounds(__VA_ARGS__))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __device_builtin__

// Without debug information, inlined code takes the line of its call.
#define __WW_INLINE inline __WW_PLACE(always_inline, nodebug)

#ifdef __cplusplus
#define __WW_BOTH __host__ __device__ __WW_INLINE
#define __WW_IN_CPP(...) __VA_ARGS__
#else
#define __WW_BOTH static inline
#define __WW_IN_CPP(...)
#endif
#define __WW_OR(value) __WW_IN_CPP(= value)  // A default argument.
#define __WW_ENUM(name, ...) typedef enum name { __VA_ARGS__ } name
#define __WW_STRUCT(name) typedef struct name name; struct name
