__global__ void from_array(float* out,
    const float* image) {
  int x = threadIdx.x, y = threadIdx.y;
  out[y * 32 + x] = image[y * 32 + x];
}
