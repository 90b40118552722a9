__constant__ float weight[5] = {1,4,6,4,1};

__global__ void smooth(float* out,
    const float* in) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 5; k++)
    sum += weight[k] * in[i + k];
  out[i] = sum / 16;
}
