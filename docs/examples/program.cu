// A whole program that adds two vectors. Its one argument is their length.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void add(float* sum, const float* a, const float* b, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 1000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> numbers(n, 21);
  float *a, *sum;
  cudaMalloc(&a, bytes);
  cudaMalloc(&sum, bytes);
  cudaMemcpy(a, numbers.data(), bytes, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(sum, a, a, n);
  cudaMemcpy(numbers.data(), sum, bytes, cudaMemcpyDeviceToHost);
  printf("The last sum is %g\n", numbers.back());
  cudaFree(a);
  cudaFree(sum);
}
