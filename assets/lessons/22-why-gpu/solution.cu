__global__ void negative(int* out,
                         const int* in) {
  int i = threadIdx.x;
  out[i] = 255 - in[i];
}
