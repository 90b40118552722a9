struct Particle {
  float x, y, z, mass;
};

__global__ void weigh(float* out,
    const Particle* p) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = 9.8f * p[i].mass;
}

__global__ void add(float* out,
    const Particle* p) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  float sum = p[i].x;
  sum += p[i].y;
  sum += p[i].z;
  sum += p[i].mass;
  out[i] = sum;
}
