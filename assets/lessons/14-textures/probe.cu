// The texture is one row: 10, 20, 30, 40.
__global__ void probe(float* out,
    cudaTextureObject_t image, float x) {
  out[0] = tex2D<float>(image, x, 0.5f);
}
