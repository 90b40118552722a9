struct Particle {
  float x, y, vx, vy;
};

// Each access wants one field in four.
__global__ void move(Particle* p) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  p[i].x += p[i].vx;
}
