// Turns a picture into its negative.
__global__ void negative(int* image, int width,
                         int height, int pitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) {
    int i = y * pitch + x;
    image[i] = 255 - image[i];
  }
}
