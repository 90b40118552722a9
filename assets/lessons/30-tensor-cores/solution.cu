#include <mma.h>
using namespace nvcuda::wmma;
__global__ void product(float* c,
    const half* a, const half* b, int k) {
  fragment<matrix_a, 16, 16, 16, half, row_major> fa;
  fragment<matrix_b, 16, 16, 16, half, row_major> fb;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0f);
  for (int at = 0; at < k; at += 16) {
    load_matrix_sync(fa, a + at, k);
    load_matrix_sync(fb, b + at * 16, 16);
    mma_sync(sum, fa, fb, sum);
  }
  store_matrix_sync(c, sum, 16, mem_row_major);
}
