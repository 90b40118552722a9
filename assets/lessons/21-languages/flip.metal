#include <metal_stdlib>
using namespace metal;
kernel void flip(
    device float* out,
    device const float* in,
    uint t [[thread_index_in_threadgroup]],
    uint g [[threadgroup_position_in_grid]]) {
  threadgroup float tile[64];
  tile[t] = in[g * 64 + t];
  threadgroup_barrier(mem_flags::mem_threadgroup);
  out[g * 64 + t] = tile[63 - t];
}
