// Each work-group reverses 64 floats.

__kernel void flip(
    __global float* out,
    __global const float* in) {
  int t = get_local_id(0);
  int g = get_group_id(0);
  __local float tile[64];
  tile[t] = in[g * 64 + t];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[g * 64 + t] = tile[63 - t];
}
