// Gives a picture a quarter turn.
__global__ void turn(float* out,
    cudaTextureObject_t image) {
  int x = threadIdx.x, y = blockIdx.x;
  out[y*8 + x] = tex2D<float>(image, y, 7-x);
}
