// CUDA's warp-wide matrix operations, at the shape 16x16x16.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../common/lanewise.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  static_assert(M == 16 && N == 16 && K == 16, "Warpwalk supports wmma only at the shape 16x16x16");
  static_assert(__is_same(Use, accumulator) ? __is_same(T, float) || __is_same(T, half) || __is_same(T, int) : sizeof(T) <= 2,
                "Warpwalk's wmma multiplies half, bfloat16 or 8-bit numbers, and sums in float, half or int");
  typedef T element_type;
  // As on a card, a matrix of halves holds each element twice.
  enum { num_elements = __is_same(T, half) && !__is_same(Use, accumulator) ? 16 : 8 };
  alignas(4) T x[num_elements];
};

template <class Use, class T, class Layout> __WW_DEVICE void fill_fragment(fragment<Use, 16, 16, 16, T, Layout>& f, __ww::exactly<T> v) {
  __ww::repeat<sizeof f.x / sizeof(T)>([&](int i) { f.x[i] = v; });
}

#define __WW_LOAD_FACTOR(use, T, builtin)                                                                  \
  template <class Layout>                                                                                  \
  __WW_DEVICE void load_matrix_sync(fragment<use, 16, 16, 16, T, Layout>& f, const T* p, unsigned stride) { \
    builtin((int*)f.x, (const int*)p, stride, __is_same(Layout, col_major));                               \
  }
#define __WW_FACTORS(T, a, b) __WW_LOAD_FACTOR(matrix_a, T, a) __WW_LOAD_FACTOR(matrix_b, T, b)
__WW_FACTORS(half, __hmma_m16n16k16_ld_a, __hmma_m16n16k16_ld_b)
__WW_FACTORS(nv_bfloat16, __mma_bf16_m16n16k16_ld_a, __mma_bf16_m16n16k16_ld_b)
__WW_FACTORS(signed char, __imma_m16n16k16_ld_a_s8, __imma_m16n16k16_ld_b_s8)
__WW_FACTORS(unsigned char, __imma_m16n16k16_ld_a_u8, __imma_m16n16k16_ld_b_u8)

template <class T> using __sum = fragment<accumulator, 16, 16, 16, T>;
#define __WW_ACCUMULATOR(T, Word, load, store)                                                      \
  __WW_DEVICE void load_matrix_sync(__sum<T>& f, const T* p, unsigned stride, layout_t layout) {    \
    layout == mem_row_major ? load((Word*)f.x, (const Word*)p, stride, 0) : load((Word*)f.x, (const Word*)p, stride, 1); \
  }                                                                                                 \
  __WW_DEVICE void store_matrix_sync(T* p, const __sum<T>& f, unsigned stride, layout_t layout) {   \
    layout == mem_row_major ? store((Word*)p, (Word*)f.x, stride, 0) : store((Word*)p, (Word*)f.x, stride, 1); \
  }
__WW_ACCUMULATOR(float, float, __hmma_m16n16k16_ld_c_f32, __hmma_m16n16k16_st_c_f32)
__WW_ACCUMULATOR(half, int, __hmma_m16n16k16_ld_c_f16, __hmma_m16n16k16_st_c_f16)
__WW_ACCUMULATOR(int, int, __imma_m16n16k16_ld_c, __imma_m16n16k16_st_c_i32)

#define __WW_MULTIPLY(T, D, DWord, C, CWord, builtin, ...)                                          \
  template <class A, class B>                                                                       \
  __WW_DEVICE void mma_sync(__sum<D>& d, const fragment<matrix_a, 16, 16, 16, T, A>& a,             \
                            const fragment<matrix_b, 16, 16, 16, T, B>& b, const __sum<C>& c) {     \
    builtin((DWord*)d.x, (const int*)a.x, (const int*)b.x, (const CWord*)c.x, 2 * __is_same(A, col_major) + __is_same(B, col_major), ##__VA_ARGS__); \
  }
__WW_MULTIPLY(half, float, float, float, float, __hmma_m16n16k16_mma_f32f32, 0)
__WW_MULTIPLY(half, float, float, half, int, __hmma_m16n16k16_mma_f32f16, 0)
__WW_MULTIPLY(half, half, int, float, float, __hmma_m16n16k16_mma_f16f32, 0)
__WW_MULTIPLY(half, half, int, half, int, __hmma_m16n16k16_mma_f16f16, 0)
__WW_MULTIPLY(nv_bfloat16, float, float, float, float, __mma_bf16_m16n16k16_mma_f32, 0)
__WW_MULTIPLY(signed char, int, int, int, int, __imma_m16n16k16_mma_s8, 0)
__WW_MULTIPLY(unsigned char, int, int, int, int, __imma_m16n16k16_mma_u8, 0)

}  // namespace nvcuda::wmma
