__global__ void draw(float* out,
    cudaTextureObject_t image,
    float start, float step) {
  int x = blockIdx.x * 16 + threadIdx.x;
  int y = blockIdx.y * 16 + threadIdx.y;
  float u = start + (x + 0.5f) * step;
  float v = start + (y + 0.5f) * step;
  out[y * 64 + x] = tex2D<float>(image, u, v);
}
