format: 1
title: Strides
knobs:
  stride: [2, 1, 4, 8]            # the first value is where it starts
scenes:
  gather:                         # an ordinary scene; `source: gather.cu` would do too
    language: cuda
    code: |
      __global__ void gather(float* out, const float* in, int stride) {
        out[threadIdx.x] = in[threadIdx.x * stride];
      }
    grid: 1
    block: 32
    args: {out: {count: 32}, in: {count: 256, fill: {random: 100}}, stride: $(stride)}
  swap:
    language: cuda
    code: |
      __global__ void copy(float* out, const float* in) {
        int i = threadIdx.x * 8 + blockIdx.x;
        out[i] = in[i];
      }
    grid: 8
    block: 32
    args: {out: {count: 256}, in: {count: 256, fill: {random: 100}}}
steps:
  - title: Skipping floats
    text: Each lane of this [[warp]] reads one float, $(stride) further on than its neighbour.
    at: global load               # an event, not a cycle
    view: memory
    knobs: [stride]
    ask:
      question: How many [[sector|sectors]] does the load fetch?
      answer: access.count        # from the run
      choices:
        - {value: access.least, why: That would hold the floats only if they lay side by side.}
        - {value: 32, why: Neighbouring lanes still share a sector.}
      then: The warp wants $(access.bytes_wanted) bytes, and $(access.bytes_moved) travel.
task:
  title: Your turn
  text: This copy fetches $(global_load_transactions) sectors. Make it fetch 32.
  scene: swap
  results: [out]
  at_most: {figure: global_load_transactions, limit: 32, label: Sectors loaded}
  hints: [Neighbouring threads should take neighbouring floats.]
  solution:
    code: |
      __global__ void copy(float* out, const float* in) {
        int i = blockIdx.x * 32 + threadIdx.x;
        out[i] = in[i];
      }
