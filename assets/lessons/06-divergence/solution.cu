// Even items gain, and odd items grow.
__global__ void update(float* data) {
  int t = threadIdx.x;
  int i = t % 32 * 2 + t / 32;
  float x = data[i];
  if (i % 2 == 0)
    for (int k = 0; k < 20; k++) x = x + 3;
  else
    for (int k = 0; k < 20; k++) x = x * 1.1f;
  data[i] = x;
}
