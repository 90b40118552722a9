// What HIP's kernels have that CUDA's do not.
#pragma once

#define __AMDGCN_WAVEFRONT_SIZE __WW_WARP_WIDTH
#define __AMDGCN_WAVEFRONT_SIZE__ __WW_WARP_WIDTH
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)

typedef cudaTextureObject_t hipTextureObject_t;
typedef cudaSurfaceObject_t hipSurfaceObject_t;

__WW_DEVICE unsigned __lane_id() { return __ww::lane(); }
__WW_DEVICE unsigned long long __lanemask_lt() { return __ww::lanes_below(); }
__WW_DEVICE unsigned __bitextract_u32(unsigned x, unsigned offset, unsigned width) { return x >> (offset & 31) & ((1u << (width & 31)) - 1); }
__WW_DEVICE float unsafeAtomicAdd(float* p, float v) { return atomicAdd(p, v); }
__WW_DEVICE double unsafeAtomicAdd(double* p, double v) { return atomicAdd(p, v); }

// Two shapes of the matrix cores' product. The last three arguments spread lanes' data, and must be 0.
typedef float __ww_floats __attribute__((vector_size(16)));
typedef _Float16 __ww_halves __attribute__((vector_size(8)));
#define __WW_SUMS(d, c) "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3]) : "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3])
template <int spread> __WW_DEVICE __ww_floats __ww_mfma(float a, float b, __ww_floats c) {
  static_assert(spread == 0, "Warpwalk supports MFMA only with 0 for cbsz, abid and blgp");
  float d[4];
  asm volatile("mfma.m16n16k4.f32.f32 {%0, %1, %2, %3}, {%8}, {%9}, {%4, %5, %6, %7};" : __WW_SUMS(d, c), "f"(a), "f"(b));
  return __ww_floats{d[0], d[1], d[2], d[3]};
}
template <int spread> __WW_DEVICE __ww_floats __ww_mfma(__ww_halves a, __ww_halves b, __ww_floats c) {
  static_assert(spread == 0, "Warpwalk supports MFMA only with 0 for cbsz, abid and blgp");
  const uint2 left = __builtin_bit_cast(uint2, a), right = __builtin_bit_cast(uint2, b);
  float d[4];
  asm volatile("mfma.m16n16k16.f32.f16 {%0, %1, %2, %3}, {%8, %9}, {%10, %11}, {%4, %5, %6, %7};"
               : __WW_SUMS(d, c), "r"(left.x), "r"(left.y), "r"(right.x), "r"(right.y));
  return __ww_floats{d[0], d[1], d[2], d[3]};
}
#define __builtin_amdgcn_mfma_f32_16x16x4f32(a, b, c, cbsz, abid, blgp) __ww_mfma<(cbsz) | (abid) | (blgp)>(float(a), float(b), c)
#define __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, cbsz, abid, blgp) __ww_mfma<(cbsz) | (abid) | (blgp)>(__ww_halves(a), __ww_halves(b), c)

// A compare-and-swap loop. As templates, these give way to a program's own.
#define __WW_REAL_EXTREME(name, T, Word, pick)                                                     \
  template <class = void> __WW_DEVICE T name(T* p, T v) {                                          \
    for (Word old = *(Word*)p, seen;; old = seen) {                                                \
      seen = atomicCAS((Word*)p, old, __builtin_bit_cast(Word, pick(__builtin_bit_cast(T, old), v))); \
      if (seen == old) return __builtin_bit_cast(T, old);                                          \
    }                                                                                              \
  }
__WW_REAL_EXTREME(atomicMin, float, unsigned, fmin) __WW_REAL_EXTREME(atomicMin, double, unsigned long long, fmin)
__WW_REAL_EXTREME(atomicMax, float, unsigned, fmax) __WW_REAL_EXTREME(atomicMax, double, unsigned long long, fmax)

// HIP's vectors have arithmetic. As templates, these give way to a program's own operators.
namespace __ww {
template <class V, class Op> __WW_BOTH V combine(V a, V b, Op op) {
  constexpr int size = sizeof(V) / sizeof(a.x);
  a.x = op(a.x, b.x);
  if constexpr (size > 1) a.y = op(a.y, b.y);
  if constexpr (size > 2) a.z = op(a.z, b.z);
  if constexpr (size > 3) a.w = op(a.w, b.w);
  return a;
}
template <class V, class T> __WW_BOTH V spread(T v) {
  if constexpr (__is_same(V, T)) return v;
  else return combine(V(), V(), [v](auto, auto) { return v; });
}
template <class V> using if_vector = when<V::__ww_is_vector, V>;
template <class T, class V> using if_operand = when<__is_arithmetic(T) || __is_same(T, V), if_vector<V>>;
}  // namespace __ww

#define __WW_VECTOR_OPERATOR(op)                                                                        \
  template <class V, class T> __WW_BOTH __ww::if_operand<T, V> operator op(V a, T b) {                  \
    return __ww::combine(a, __ww::spread<V>(b), [](auto x, auto y) { return x op y; });                 \
  }                                                                                                     \
  template <class T, class V, class = __ww::when<__is_arithmetic(T)>>                                   \
  __WW_BOTH __ww::if_vector<V> operator op(T a, V b) { return __ww::spread<V>(a) op b; }                \
  template <class V, class T> __WW_BOTH __ww::if_operand<T, V>& operator op##=(V& a, T b) { return a = a op b; }
__WW_VECTOR_OPERATOR(+) __WW_VECTOR_OPERATOR(-) __WW_VECTOR_OPERATOR(*) __WW_VECTOR_OPERATOR(/)
template <class V> __WW_BOTH __ww::if_vector<V> operator-(V v) { return v * -1; }
