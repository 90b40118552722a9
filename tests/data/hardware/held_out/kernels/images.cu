// Pictures, and grids of cells.

__global__ void sobel(unsigned char* out, const unsigned char* in, int width, int height) {
  __shared__ int tile[18][18];
  for (int i = threadIdx.y * 16 + threadIdx.x; i < 18 * 18; i += 256) {
    int x = min(max(int(blockIdx.x) * 16 + i % 18 - 1, 0), width - 1);
    int y = min(max(int(blockIdx.y) * 16 + i / 18 - 1, 0), height - 1);
    tile[i / 18][i % 18] = in[y * width + x];
  }
  __syncthreads();
  int x = threadIdx.x + 1, y = threadIdx.y + 1;
  int across = tile[y - 1][x + 1] + 2 * tile[y][x + 1] + tile[y + 1][x + 1] - tile[y - 1][x - 1] - 2 * tile[y][x - 1] - tile[y + 1][x - 1];
  int down = tile[y + 1][x - 1] + 2 * tile[y + 1][x] + tile[y + 1][x + 1] - tile[y - 1][x - 1] - 2 * tile[y - 1][x] - tile[y - 1][x + 1];
  out[(blockIdx.y * 16 + threadIdx.y) * width + blockIdx.x * 16 + threadIdx.x] = min(abs(across) + abs(down), 255);
}

__global__ void game_of_life(unsigned char* next, const unsigned char* cells, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, alive = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      if (dx != 0 || dy != 0) alive += cells[(y + dy + n) % n * n + (x + dx + n) % n];
  next[y * n + x] = alive == 3 || (alive == 2 && cells[y * n + x]);
}

__global__ void wave_step(float* next, const float* now, const float* before, int n, float courant) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * n + x;
  if (x == 0 || y == 0 || x >= n - 1 || y >= n - 1) return;
  next[i] = 2 * now[i] - before[i] + courant * (now[i - 1] + now[i + 1] + now[i - n] + now[i + n] - 4 * now[i]);
}

// Each ray goes straight into the picture, and takes the shade of the nearest sphere that it meets.
__global__ void trace_spheres(float* picture, const float4* spheres, int count, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float nearest = -1e30f, shade = 0;
  for (int s = 0; s < count; ++s) {
    float4 sphere = spheres[s];
    float dx = x - sphere.x, dy = y - sphere.y, radius = sphere.w / 8 + 4;
    if (dx * dx + dy * dy < radius * radius) {
      float dz = sqrtf(radius * radius - dx * dx - dy * dy);
      if (dz + sphere.z > nearest) nearest = dz + sphere.z, shade = dz / radius;
    }
  }
  picture[y * n + x] = shade;
}
