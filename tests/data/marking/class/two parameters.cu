__global__ void sums(int* out, int n) {}
