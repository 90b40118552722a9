__global__ void saxpy(int n, float a,
    const float* x, float* y) {
  // Your code goes here.
}
