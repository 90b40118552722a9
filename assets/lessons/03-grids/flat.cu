// Writes each pixel's place in memory into it.
__global__ void places(int* image, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int i = y * width + x;
  image[i] = i;
}
