// Names beyond ASCII, which PTX itself cannot spell.
#include <cstdio>

__constant__ int 係数[2];
__device__ int zähler;

__device__ __noinline__ int doblé(int größe) { return 2 * größe; }

__global__ void añadir(int* año) {
  __shared__ int búfer[2];
  const int índice = threadIdx.x;
  búfer[índice] = 係数[índice];
  __syncthreads();
  año[índice] = doblé(búfer[1 - índice]);
  atomicAdd(&zähler, 1);
}

int main() {
  int given[] = {3, 4}, count = 0, *out = nullptr;
  cudaMallocManaged(&out, sizeof given);
  cudaMemcpyToSymbol(係数, given, sizeof given);
  añadir<<<1, 2>>>(out);
  cudaMemcpyFromSymbol(&count, zähler, sizeof count);
  std::printf("%d %d %d\n", out[0], out[1], count);
}
