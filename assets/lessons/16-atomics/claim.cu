// The owner starts at 0, which means nobody.
__global__ void claim(int* owner, int* won) {
  int t = threadIdx.x;
  int old = atomicCAS(owner, 0, 100 + t);
  won[t] = old == 0;
}
