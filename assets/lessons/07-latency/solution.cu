// Dims the three colours of each pixel.
__global__ void dim(float* red, float* green,
                    float* blue) {
  int i = threadIdx.x;
  float r = red[i];
  float g = green[i];
  float b = blue[i];
  red[i] = r * 0.5f;
  green[i] = g * 0.5f;
  blue[i] = b * 0.5f;
}
