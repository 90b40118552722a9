#include <cooperative_groups.h>
using namespace cooperative_groups;
// A cluster's first block adds both tiles.
__global__ void both(int* out, const int* in) {
  __shared__ int tile[32];
  cluster_group pair = this_cluster();
  int t = threadIdx.x, size = blockDim.x;
  tile[t] = in[blockIdx.x * size + t];
  pair.sync();
  if (pair.block_rank() == 0) {
    int* other = pair.map_shared_rank(tile, 1);
    int i = blockIdx.x / 2 * size + t;
    out[i] = tile[t] + other[t];
  }
  pair.sync();
}
