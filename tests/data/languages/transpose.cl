kernel void transpose(global float* out, global const float* in, int n) {
  local float tile[32][33];
  const int x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 32, top = get_group_id(1) * 32;
  for (int r = 0; r < 32; r += 8) tile[y + r][x] = in[(top + y + r) * n + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int r = 0; r < 32; r += 8) out[(left + y + r) * n + top + x] = tile[x][y + r];
}
