// Turns a picture into its negative.
__global__ void negative(int* image, int width,
                         int height, int pitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width) {
    int i = y * width + x;
    image[i] = 255 - image[i];
  }
}
