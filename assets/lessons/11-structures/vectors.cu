// A float4 has the fields x, y, z and w.
// Here w holds the mass.
__global__ void weigh(float* out,
    const float4* p) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = 9.8f * p[i].w;
}

__global__ void add(float* out,
    const float4* p) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  float4 q = p[i];
  out[i] = q.x + q.y + q.z + q.w;
}
