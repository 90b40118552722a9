// Threads take sides in groups of `size`.
__global__ void groups(float* data, int size) {
  int i = threadIdx.x;
  float x = data[i];
  if (i / size % 2 == 0)
    for (int k = 0; k < 20; k++) x = x + 3;
  else
    for (int k = 0; k < 20; k++) x = x * 1.1f;
  data[i] = x;
}
