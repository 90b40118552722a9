__global__ void count(int* bins,
    const int* in, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  if (i < n) bins[in[i]]++;
}
