language: cuda
code: |
  __global__ void matmul_shared(float* c, const float* a, const float* b, int n) {
    constexpr int tile = 16;
    __shared__ float ta[tile][tile], tb[tile][tile];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * tile + tx, row = blockIdx.y * tile + ty;
    float sum = 0;
    for (int base = 0; base < n; base += tile) {
      ta[ty][tx] = a[row * n + base + tx];
      tb[ty][tx] = b[(base + ty) * n + col];
      __syncthreads();
      for (int k = 0; k < tile; ++k) sum += ta[ty][k] * tb[k][tx];
      __syncthreads();
    }
    c[row * n + col] = sum;
  }
preset: h100
grid: [24, 24]
block: [16, 16]
args:
  c: {count: 147456, columns: 384}
  a: {count: 147456, columns: 384, fill: {random: 10, seed: 23}}
  b: {count: 147456, columns: 384, fill: {random: 10, seed: 24}}
  n: 384
