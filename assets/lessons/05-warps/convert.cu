// Celsius to Fahrenheit.
__global__ void convert(int* degrees) {
  int i = threadIdx.x;
  int c = degrees[i];
  int f = c * 9 / 5 + 32;
  degrees[i] = f;
}
