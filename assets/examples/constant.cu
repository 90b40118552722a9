__constant__ float weight[8] =
    {1, 2, 3, 4, 5, 6, 7, 8};

__global__ void weigh(float* out) {
  int b = blockIdx.x, t = threadIdx.x;
  // One address, then eight.
  float same = weight[b];
  float own = weight[t / 4 % 8];
  out[b * 64 + t] = same * own;
}
