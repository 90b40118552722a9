#include "sizes.h"
__global__ void sums(int* out, const int* in, int n) {
  for (unsigned long k = 1; k != 0; k++) out[0] += k;
}
