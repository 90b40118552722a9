// Kernels for the sample scenes.
struct Particle {
  float x;
  char alive;
  double mass;
};
struct Matrix {
  int width, height;
  float* elements;
};

__constant__ float weights[4] = {1, 1, 1, 1};
__device__ int total;

__global__ void add(float* c, const float* a, const float* b, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

__global__ void twice(float* data) { data[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

__global__ void weigh(float* out, Particle* particles, Matrix m, float2 shift, cudaTextureObject_t image) {
  int t = threadIdx.x;
  particles[t].mass += particles[t].alive;
  out[t] = weights[t] * m.elements[t * m.width] + shift.y + tex2D<float>(image, t + 0.5f, 0.5f);
  atomicAdd(&total, SCALE);
}
