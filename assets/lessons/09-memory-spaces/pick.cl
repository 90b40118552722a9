__kernel void pick(__global int* out,
    __global const int* in, int which) {
  int t = get_local_id(0);
  __local int ours[16][64];
  for (int k = 0; k < 16; k++)
    ours[k][t] = in[k * 64 + t];
  out[t] = ours[which][t];
}
