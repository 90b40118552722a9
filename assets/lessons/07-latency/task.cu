// Dims the three colours of each pixel.
__global__ void dim(float* red, float* green,
                    float* blue) {
  int i = threadIdx.x;
  red[i] = red[i] * 0.5f;
  green[i] = green[i] * 0.5f;
  blue[i] = blue[i] * 0.5f;
}
