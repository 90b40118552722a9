// Writes each pixel's place in memory into it.
__global__ void places(int* image, int width,
                       int height, int pitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) {
    int i = y * pitch + x;
    image[i] = i;
  }
}
