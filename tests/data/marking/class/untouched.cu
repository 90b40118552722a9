#include "sizes.h"
__global__ void sums(int* out, const int* in, int n) {
  // Your code goes here.
}
