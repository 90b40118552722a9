__global__ void from_texture(float* out,
    cudaTextureObject_t image) {
  int x = threadIdx.x, y = threadIdx.y;
  float here = tex2D<float>(image, x, y);
  out[y * 32 + x] = here;
  float below = tex2D<float>(image, x, y+1);
  out[y * 32 + x] = below - here;
}
