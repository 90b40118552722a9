__global__ void away(int* out,
    const int* in, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x)
    out[i] = abs(in[i] - 50);
}
