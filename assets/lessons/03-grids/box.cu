// One block fills a box, layer by layer.
__global__ void box(int* cells) {
  int x = threadIdx.x;
  int y = threadIdx.y;
  int z = threadIdx.z;
  int i = (z * blockDim.y + y) * blockDim.x + x;
  cells[i] = z;
}
