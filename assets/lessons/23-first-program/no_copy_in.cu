__global__ void twice(int* x, int n) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}
void run(int* x) {
  int* d_x;
  cudaMalloc(&d_x, 20 * sizeof(int));
  twice<<<3, 8>>>(d_x, 20);
  cudaMemcpy(x, d_x, 20 * sizeof(int), cudaMemcpyDeviceToHost);
}
