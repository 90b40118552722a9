// One step of Collatz's sequence.
__global__ void collatz(int* data) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  int x = data[i];
  if (x % 2 == 0) {
    x = x / 2;
  } else {
    x = 3 * x + 1;
    if (x > 100) x = 100;
  }
  data[i] = x;
}
