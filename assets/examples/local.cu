// An array with a run-time index
// cannot live in registers.
__global__ void pick(int* out,
                     const int* which) {
  int t = threadIdx.x;
  int mine[4];
  for (int k = 0; k < 4; k++)
    mine[k] = t * k;
  out[t] = mine[which[t]];
}
