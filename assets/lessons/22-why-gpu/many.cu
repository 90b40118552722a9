// Each thread takes one pixel.
__global__ void brighten(int* out,
    const int* in, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = in[i] + 20;
}
