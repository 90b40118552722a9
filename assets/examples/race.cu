// A barrier is missing. Where?
__global__ void reverse(int* data) {
  __shared__ int copy[64];
  int t = threadIdx.x;
  copy[t] = data[t];
  data[t] = copy[63 - t];
}
