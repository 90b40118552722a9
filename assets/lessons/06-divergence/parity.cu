__global__ void parity(int* data) {
  int i = threadIdx.x;
  int x = data[i];
  if (i % 2 == 0)
    x = x + 100;
  else
    x = x * 7 + 1;
  data[i] = x;
}
