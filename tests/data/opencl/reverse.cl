kernel void reverse(global float* data, local float* staged) {
  staged[get_local_id(0)] = data[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_local_id(0)] = staged[get_local_size(0) - 1 - get_local_id(0)];
}
