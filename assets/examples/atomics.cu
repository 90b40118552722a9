// Counts how often each digit occurs.
__global__ void histogram(int* bins,
    const int* digits) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  int digit = digits[i];
  atomicAdd(&bins[digit], 1);
}
