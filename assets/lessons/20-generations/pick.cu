__global__ void pick(float* out, float* in) {
  __shared__ float tile[32];
  int t = threadIdx.x;
  tile[t] = -in[t];
  float* p = t < 16 ? tile : in;
  out[t] = p[t];
}
