// Sorting, filtering, searching and dynamic programming.

// Each block sorts 256 keys by their lowest `bits` bits, one bit at a time.
__global__ void radix_sort_block(unsigned* keys, int bits) {
  __shared__ unsigned moved[256], ones_in[8];
  unsigned t = threadIdx.x, lane = t % 32, warp = t / 32, key = keys[blockIdx.x * 256 + t];
  for (int bit = 0; bit < bits; ++bit) {
    unsigned one = key >> bit & 1, votes = __ballot_sync(~0u, one), before = __popc(votes & ((1u << lane) - 1)), all = 0;
    if (lane == 0) ones_in[warp] = __popc(votes);
    __syncthreads();
    for (unsigned w = 0; w < 8; ++w) all += ones_in[w], before += w < warp ? ones_in[w] : 0;
    moved[one ? 256 - all + before : t - before] = key;
    __syncthreads();
    key = moved[t];
  }
  keys[blockIdx.x * 256 + t] = key;
}

__device__ int kept[1 << 21];  // Not an argument, since its order differs from run to run.

// One atomic for each warp reserves the room for its survivors.
__global__ void compact(int* count, const int* in, int least) {
  int v = in[blockIdx.x * blockDim.x + threadIdx.x], lane = threadIdx.x % 32, start = 0;
  unsigned votes = __ballot_sync(~0u, v >= least);
  if (lane == 0) start = atomicAdd(count, __popc(votes));
  start = __shfl_sync(~0u, start, 0);
  if (v >= least) kept[start + __popc(votes & ((1u << lane) - 1))] = v;
}

// One round of Floyd and Warshall's shortest paths.
__global__ void shortest_paths(int* out, const int* distance, int n, int via) {
  int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y;
  out[i * n + j] = min(distance[i * n + j], distance[i * n + via] + distance[via * n + j]);
}

// A block for each pair of strings of 128 letters, and a barrier for each diagonal of their table.
__global__ void edit_distance(int* out, const char* first, const char* second) {
  __shared__ int diagonals[3][129];
  __shared__ char other[128];
  int i = threadIdx.x + 1;
  char mine = first[blockIdx.x * 128 + threadIdx.x];
  other[threadIdx.x] = second[blockIdx.x * 128 + threadIdx.x];
  if (i == 1) diagonals[0][0] = 0;
  for (int d = 1; d <= 256; ++d) {
    __syncthreads();
    int j = d - i, *now = diagonals[d % 3], *last = diagonals[(d + 2) % 3], *older = diagonals[(d + 1) % 3];
    if (i == 1) now[0] = d;
    if (j == 0) now[i] = i;
    else if (j > 0 && j <= 128) now[i] = min(min(last[i], last[i - 1]) + 1, older[i - 1] + (mine != other[j - 1]));
  }
  if (i == 128) out[blockIdx.x] = diagonals[256 % 3][128];
}

// Open addressing: each thread walks from its key's place to the key or to an empty place.
__global__ void hash_lookup(int* steps, const unsigned* table, const unsigned* keys, int mask) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
  unsigned key = keys[i], at = key * 2654435761u >> 8 & mask;
  for (unsigned found; (found = table[at]) != key && found != 0; at = (at + 1) & mask) ++count;
  steps[i] = count;
}

__device__ int ways(int all, int columns, int left, int right) {
  if (columns == all) return 1;
  int count = 0;
  for (int open = all & ~(columns | left | right); open != 0; open &= open - 1) {
    int bit = open & -open;
    count += ways(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return count;
}

// Each thread places the first three queens by its number, and counts the ways to place the rest.
__global__ void queens(int* counts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, columns = 0, left = 0, right = 0;
  for (int row = 0, rest = i; row < 3; ++row, rest /= n) {
    int bit = 1 << rest % n;
    if (bit & (columns | left | right)) return;
    columns |= bit, left = (left | bit) << 1, right = (right | bit) >> 1;
  }
  counts[i] = ways((1 << n) - 1, columns, left, right);
}
