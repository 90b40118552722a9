// in has a border of one pixel all round.
__global__ void blur(int* out, const int* in,
                     int n) {
  int x = blockIdx.x*blockDim.x + threadIdx.x;
  int y = blockIdx.y*blockDim.y + threadIdx.y;
  int sum = 0;
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < 3; c++)
      sum += in[(y + r) * (n + 2) + x + c];
  out[y * n + x] = sum;
}
