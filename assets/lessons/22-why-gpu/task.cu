__global__ void negative(int* out,
                         const int* in) {
  int i = threadIdx.x;
  // Your line goes here.
}
