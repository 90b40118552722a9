__device__
float square(float x) {
  return x * x;
}

// How far each point is from (0, 0), squared.
__global__ void far(float* out, const float* x,
                    const float* y) {
  int i = threadIdx.x;
  out[i] = square(x[i]) + square(y[i]);
}
