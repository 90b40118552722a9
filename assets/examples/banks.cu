// Try a stride of 1, 2, 3 and 32.
__global__ void banks(float* out,
                      int stride) {
  __shared__ float tile[1024];
  int t = threadIdx.x;
  tile[t * stride] = t;
  __syncthreads();
  out[t] = tile[(31 - t) * stride];
}
