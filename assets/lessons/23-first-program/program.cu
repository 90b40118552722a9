#include <cstdio>
__global__ void twice(int* x, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}
int main() {
  int n = 20, x[20], *d_x;
  for (int i = 0; i < n; i++) x[i] = i;
  cudaMalloc(&d_x, sizeof x);
  cudaMemcpy(d_x, x, sizeof x, cudaMemcpyHostToDevice);
  dim3 block(8), grid((n + 7) / 8);
  twice<<<grid, block>>>(d_x, n);
  if (cudaError_t error = cudaGetLastError()) {
    puts(cudaGetErrorString(error));
    return 1;
  }
  cudaMemcpy(x, d_x, sizeof x, cudaMemcpyDeviceToHost);
  printf("%d\n", x[3]);
  cudaFree(d_x);
}
