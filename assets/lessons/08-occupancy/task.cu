__global__ void square(float* out,
    const float* in) {
  // Each thread keeps its number in here.
  __shared__ float kept[8192];
  int t = threadIdx.x;
  int i = blockIdx.x*blockDim.x + t;
  kept[t] = in[i];
  out[i] = kept[t] * kept[t];
}
