__constant__ float table[32];

__global__ void look_up(float* out, int n) {
  int b = blockIdx.x, t = threadIdx.x;
  float x = table[t % n];
  float y = table[b];
  out[b * blockDim.x + t] = x + y;
}
