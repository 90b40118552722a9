// The lock is 0 when free and 1 when taken.
__global__ void locked(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
    // Somebody else has it: try again.
  }
  __threadfence();
  *total += 1;
  __threadfence();
  atomicExch(lock, 0);
}
