// Paints each pixel with its block's number.
__global__ void tiles(int* image, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int b = blockIdx.y * gridDim.x + blockIdx.x;
  image[y * width + x] = b;
}
