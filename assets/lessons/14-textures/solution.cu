// Halves a picture: each pixel is the mean of
// four texels. The filter is linear.
__global__ void halve(float* out,
    cudaTextureObject_t image) {
  int x = threadIdx.x, y = threadIdx.y;
  float u = 2 * x, v = 2 * y;
  out[y * 16 + x] =
      tex2D<float>(image, u + 1, v + 1);
}
