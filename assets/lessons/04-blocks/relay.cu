// The first block leaves a note for the last.
__global__ void relay(int* note, int* seen) {
  if (blockIdx.x == 0)
    *note = 42;
  if (blockIdx.x == gridDim.x - 1)
    *seen = *note;
}
