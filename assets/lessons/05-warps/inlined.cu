__device__
int fahrenheit(int c) {
  return c * 9 / 5 + 32;
}

__global__ void convert(int* degrees) {
  int i = threadIdx.x;
  degrees[i] = fahrenheit(degrees[i]);
}
