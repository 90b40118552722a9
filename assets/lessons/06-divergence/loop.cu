// Thread i goes round i + 1 times.
__global__ void loop(int* data) {
  int i = threadIdx.x;
  int x = data[i];
  for (int k = 0; k <= i; k++)
    x = x + 5;
  data[i] = x;
}
