// Turns a picture a little.
__global__ void turn(float* out,
    cudaTextureObject_t image) {
  int x = blockIdx.x*8 + threadIdx.x;
  int y = blockIdx.y*8 + threadIdx.y;
  float u = 0.94f*x - 0.34f*y + 6;
  float v = 0.34f*x + 0.94f*y + 1;
  out[y * 32 + x] =
      tex2D<float>(image, u, v);
}
