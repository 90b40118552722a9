__global__ void banks(float* out,
    int stride) {
  __shared__ float words[1024];
  int t = threadIdx.x;
  for (int i = t; i < 1024; i += 32)
    words[i] = i;
  __syncthreads();
  out[t] = words[t * stride];
}
