__global__ void add(float* c, float* a,
                    float* b, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

// The host's part. d_ marks GPU memory.
void run(float* c, float* a, float* b, int n) {
  size_t size = n * sizeof(float);
  float *d_a, *d_b, *d_c;
  cudaMalloc(&d_a, size);
  cudaMalloc(&d_b, size);
  cudaMalloc(&d_c, size);
  cudaMemcpy(d_a, a, size, cudaMemcpyDefault);
  cudaMemcpy(d_b, b, size, cudaMemcpyDefault);
  add<<<(n + 255) / 256, 256>>>(d_c, d_a, d_b, n);
  cudaMemcpy(c, d_c, size, cudaMemcpyDefault);
  cudaFree(d_a), cudaFree(d_b), cudaFree(d_c);
}
