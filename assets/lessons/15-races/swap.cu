// Neighbours swap: 0 with 1, 2 with 3, ...
__global__ void swap(int* out, const int* in) {
  __shared__ int tile[32];
  int t = threadIdx.x;
  tile[t] = in[t];
  out[t] = tile[t ^ 1];
}
