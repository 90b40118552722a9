__global__ void twice(int* out,
    const int* in, int n) {
  int each = n / blockDim.x;
  int first = threadIdx.x * each;
  for (int i = first; i < first + each; i++)
    out[i] = 2 * in[i];
}
