#include <metal_stdlib>

kernel void transpose(device float* out [[buffer(0)]], device const float* in [[buffer(1)]],
                      constant int& n [[buffer(2)]], uint2 own [[thread_position_in_threadgroup]],
                      uint2 group [[threadgroup_position_in_grid]]) {
  threadgroup float tile[32][33];
  const int x = own.x, y = own.y, left = group.x * 32, top = group.y * 32;
  for (int r = 0; r < 32; r += 8) tile[y + r][x] = in[(top + y + r) * n + left + x];
  metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
  for (int r = 0; r < 32; r += 8) out[(left + y + r) * n + top + x] = tile[x][y + r];
}
