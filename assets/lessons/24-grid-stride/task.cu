__global__ void away(int* out,
    const int* in, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = abs(in[i] - 50);
}
