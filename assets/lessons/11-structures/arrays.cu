struct Particles {
  float *x, *y, *z, *mass;
};

__global__ void weigh(float* out,
    Particles p) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = 9.8f * p.mass[i];
}

__global__ void add(float* out, Particles p) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  out[i] = p.x[i] + p.y[i] + p.z[i]
         + p.mass[i];
}
