// Each of four workers takes a quarter.
__global__ void brighten(int* out,
    const int* in, int n) {
  int first = blockIdx.x * (n / 4);
  for (int i = first; i < first + n / 4; i++)
    out[i] = in[i] + 20;
}
