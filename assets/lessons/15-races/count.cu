// The total starts at 0.
__global__ void count(int* total) {
  *total += 1;
}
