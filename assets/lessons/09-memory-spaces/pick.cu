__global__ void pick(int* out,
    const int* in, int which) {
  int t = threadIdx.x;
  int mine[16];
  for (int k = 0; k < 16; k++)
    mine[k] = in[k * 64 + t];
  out[t] = mine[which];
}
