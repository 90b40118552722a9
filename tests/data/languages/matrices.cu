// Warp-wide matrix products in each type and layout, against three plain loops.
#include <mma.h>

#include "checks.h"

using namespace nvcuda::wmma;

constexpr int kStride = 32;

template <class Layout> __device__ int place(int row, int column) {
  return __is_same(Layout, row_major) ? row * kStride + column : column * kStride + row;
}
__device__ int left(int row, int k) { return (row * 3 + k) % 7; }
__device__ int right(int k, int column) { return (k * 5 + column * column) % 11; }

template <class T, class Sum, class A, class B> __device__ bool multiplies(int sign, layout_t layout) {
  __shared__ T a[16 * kStride], b[16 * kStride];
  __shared__ Sum c[16 * kStride];
  for (int i = threadIdx.x; i < 256; i += blockDim.x) {
    const int row = i / 16, column = i % 16;
    a[place<A>(row, column)] = sign * left(row, column);
    b[place<B>(row, column)] = right(row, column);
    c[place<row_major>(row, column)] = i;
  }
  __syncthreads();
  fragment<matrix_a, 16, 16, 16, T, A> fa;
  fragment<matrix_b, 16, 16, 16, T, B> fb;
  fragment<accumulator, 16, 16, 16, Sum> start, product;
  if (threadIdx.x < 32) {
    load_matrix_sync(fa, a, kStride), load_matrix_sync(fb, b, kStride), load_matrix_sync(start, c, kStride, mem_row_major);
    fill_fragment(product, 1);
    mma_sync(product, fa, fb, product);
    for (int i = 0; i < product.num_elements; ++i) product.x[i] += start.x[i];
    __syncwarp();
    store_matrix_sync(c, product, kStride, layout);
  }
  __syncthreads();
  bool right_so_far = true;
  for (int i = threadIdx.x; i < 256; i += blockDim.x) {
    int sum = i + 1;
    for (int k = 0; k < 16; ++k) sum += sign * left(i / 16, k) * right(k, i % 16);
    right_so_far &= sum == float(c[layout == mem_row_major ? place<row_major>(i / 16, i % 16) : place<col_major>(i / 16, i % 16)]);
  }
  return right_so_far;
}

CHECKS {
  EXPECT(multiplies<half, float, row_major, col_major>(-1, mem_row_major));
  EXPECT(multiplies<half, half, col_major, row_major>(1, mem_col_major));
  EXPECT(multiplies<nv_bfloat16, float, row_major, row_major>(-1, mem_col_major));
  EXPECT(multiplies<signed char, int, row_major, col_major>(-1, mem_row_major));
  EXPECT(multiplies<unsigned char, int, col_major, col_major>(30, mem_row_major));
}
