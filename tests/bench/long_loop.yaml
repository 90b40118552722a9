# Every warp slot of the H100 in use, for long enough to fill the checkpoints' budget.
language: cuda
code: |
  __global__ void churn(unsigned* state, int turns) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int turn = 0; turn < turns; ++turn) {
      unsigned v = state[i] + i;
      state[i] = (v ^ v >> 15) * 2654435761u;
      __syncthreads();
    }
  }
preset: h100
grid: 1056
block: 256
args:
  state: {count: 270336}
  turns: 200
