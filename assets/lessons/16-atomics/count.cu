// The total starts at 0.
__global__ void count(int* total, int* got) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  got[i] = atomicAdd(total, 1);
}
