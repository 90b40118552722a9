// Mistakes, and correct kernels that look like them; model-labelled. Each is launched as 2 blocks of 64 threads
// with two buffers of 128 ints, and `in` counts from 0. A trailing "finding:" comment names what must be
// reported on that line; a kernel with none must raise nothing.
#define T threadIdx.x
#define I (blockIdx.x * 64 + threadIdx.x)

__global__ void into_the_next_buffer(int* out, const int* in) {
  out[I + 128] = 1;  // finding: out_of_bounds
}
__global__ void before_the_start(int* out, const int* in) {
  out[I] = in[int(I) - 1];  // finding: out_of_bounds
}
__global__ void into_the_next_shared_array(int* out, const int* in) {
  __shared__ int a[64], b[64];
  a[T] = b[T] = 1;
  __syncthreads();
  out[I] = a[T + 64] + b[T];  // finding: out_of_bounds
}
__global__ void into_the_next_local_array(int* out, const int* in) {
  int a[4] = {}, b[4] = {};
  out[I] = a[in[4]] + b[T % 4];  // finding: out_of_bounds
}
__constant__ int table[4] = {1, 2, 3, 4};
__global__ void past_a_constant_table(int* out, const int* in) {
  out[I] = table[T % 5];  // finding: out_of_bounds
}
__global__ void no_dynamic_shared_memory(int* out, const int* in) {
  extern __shared__ int dynamic[];
  dynamic[T] = 1;  // finding: out_of_bounds
}
__global__ void misaligned_shared_vector(int* out, const int* in) {
  __shared__ __align__(16) float s[8];
  if (T == 0) *reinterpret_cast<float4*>(s + 1) = make_float4(0, 0, 0, 0);  // finding: misaligned
}
__global__ void local_never_written(int* out, const int* in) {
  int a[4];
  a[0] = 1;
  out[I] = a[T % 2];  // finding: uninitialized
}
__global__ void histogram_never_zeroed(int* out, const int* in) {
  __shared__ int bins[4];
  atomicAdd(&bins[T % 4], 1);  // finding: uninitialized
}
__global__ void race_within_a_warp(int* out, const int* in) {
  __shared__ int s[64];
  s[T] = T;
  out[I] = s[T ^ 1];  // finding: race
}
__global__ void second_barrier_missing(int* out, const int* in) {
  __shared__ int s[64];
  for (int turn = 0; turn < 2; ++turn) {
    s[T] = turn;  // finding: race
    __syncthreads();
    out[I] += s[63 - T];
  }
}
__global__ void zeroed_without_a_barrier(int* out, const int* in) {
  __shared__ int sum;
  if (T == 0) sum = 0;
  atomicAdd(&sum, 1);  // finding: race
}
__global__ void sum_read_too_soon(int* out, const int* in) {
  atomicAdd(out, 1);
  if (I == 127) out[1] = out[0];  // finding: race
}
__global__ void volatile_is_no_barrier(int* out, const int* in) {
  __shared__ volatile int s[64];
  s[T] = T;
  __syncthreads();
  if (T < 16) s[T] += s[T + 8];  // finding: race
}
__global__ void syncwarp_between_warps(int* out, const int* in) {
  __shared__ int s[64];
  s[T] = T;
  __syncwarp();
  out[I] = s[63 - T];  // finding: race
}
__global__ void byte_inside_a_word(int* out, const int* in) {
  if (I == 0) out[0] = 1;
  if (I == 100) reinterpret_cast<char*>(out)[3] = 1;  // finding: race
}
__global__ void flag_without_a_fence(int* out, const int* in) {
  if (I == 0) out[1] = 7, atomicExch(out, 1);
  if (I != 64) return;
  while (atomicAdd(out, 0) == 0) {}
  out[2] = out[1];  // finding: race
}
__global__ void two_locks_for_one_value(int* out, const int* in) {
  if (T != 0) return;
  while (atomicCAS(out + blockIdx.x, 0, 1) != 0) {}
  __threadfence();
  out[2] += 1;  // finding: race
  __threadfence();
  atomicExch(out + blockIdx.x, 0);
}
__global__ void a_barrier_on_each_side(int* out, const int* in) {
  if (T < 32) __syncthreads();  // finding: barrier_divergence
  else __syncthreads();
}
__global__ void barrier_in_an_uneven_loop(int* out, const int* in) {
  for (int k = 0; k <= T / 32; ++k) __syncthreads();  // finding: barrier_divergence
  out[I] = 1;
}
__global__ void barrier_on_alternate_turns(int* out, const int* in) {
  for (int k = 0; k < 2; ++k)
    if ((T + k) % 2) __syncthreads();  // finding: barrier_divergence
}
__global__ void shuffle_from_outside_the_mask(int* out, const int* in) {
  if (T < 16) out[I] = __shfl_down_sync(0xffff, T, 8);  // finding: shuffle_mask
}
__global__ void mask_names_lanes_at_a_barrier(int* out, const int* in) {
  if (T < 16) __syncwarp();  // finding: deadlock
  __syncthreads();
}
__global__ void flag_never_raised(int* out, const int* in) {
  while (*(volatile int*)out == 0) {}  // finding: deadlock
}
__global__ void loop_never_advances(int* out, const int* in) {
  for (int k = 0; k < 10; k += in[0]) {}  // finding: endless_loop
}
__global__ void frees_the_hosts_buffer(int* out, const int* in) {
  if (I == 0) free(out);  // finding: invalid_access
}
__global__ void frees_twice(int* out, const int* in) {
  void* piece = malloc(8);
  free(piece);
  free(piece);  // finding: invalid_access
}
__global__ void endless_loop_after_an_atomic(int* out, const int* in) {
  int step = atomicAdd(out, 0);
  for (int k = 0; k < 10; k += step) {}  // finding: endless_loop
}
__global__ void block_fence_between_blocks(int* out, const int* in) {
  if (I == 0) __threadfence(), out[1] = 7, __threadfence_block(), atomicExch(out, 1);
  if (I != 64) return;
  while (atomicAdd(out, 0) == 0) {}
  __threadfence();
  out[2] = out[1];  // finding: race
}
__global__ void reader_without_a_fence(int* out, const int* in) {
  if (I == 0) out[1] = 7, __threadfence(), atomicExch(out, 1);
  if (I != 64) return;
  __threadfence();
  while (atomicAdd(out, 0) == 0) {}
  out[2] = out[1];  // finding: race
}
__global__ void lock_taken_without_a_fence(int* out, const int* in) {
  if (T != 0) return;
  while (atomicCAS(out, 0, 1) != 0) {}
  out[1] += 1;  // finding: race
  __threadfence();
  atomicExch(out, 0);
}

__global__ void guard_that_returns(int* out, const int* in) {
  __shared__ int s[64];
  if (in[I] >= 100) return;
  s[T] = T;
  __syncthreads();
  out[I] = s[0];
}
__global__ void uneven_loop_before_a_barrier(int* out, const int* in) {
  __shared__ int s[40];
  for (int turn = 0; turn < 2; ++turn) {
    for (int k = T; k < 40; k += 64) s[k] = turn;
    __syncthreads();
    out[I] += s[T % 40];
    __syncthreads();
  }
}
__global__ void threads_retire_between_barriers(int* out, const int* in) {
  __shared__ int s[64];
  s[T] = 1;
  for (int half = 32; half > 0; half /= 2) {
    __syncthreads();
    if (T >= half) return;
    s[T] += s[T + half];
  }
  out[blockIdx.x] = s[0];
}
__global__ void half_warps_meet(int* out, const int* in) {
  __shared__ int s[64];
  s[T] = T;
  __syncwarp(T % 32 < 16 ? 0x0000ffff : 0xffff0000);
  out[I] = s[T ^ 8];
}
__global__ void compare_and_swap_loop(int* out, const int* in) {
  int old = *out, assumed;
  do old = atomicCAS(out, assumed = old, old + 2);
  while (old != assumed);
}
__global__ void one_lock_for_every_thread(int* out, const int* in) {
  for (bool done = false; !done;)
    if (atomicCAS(out, 0, 1) == 0) {
      __threadfence();
      out[1] += 1;
      __threadfence();
      atomicExch(out, 0);
      done = true;
    }
}
__global__ void block_holds_a_lock(int* out, const int* in) {
  if (T == 0) {
    while (atomicCAS(out + 127, 0, 1) != 0) {}
    __threadfence();
  }
  __syncthreads();
  out[T] += 1;
  __syncthreads();
  if (T == 0) __threadfence(), atomicExch(out + 127, 0);
}
__global__ void last_block_adds_up(int* out, const int* in) {
  __shared__ bool is_last;
  if (T == 0) {
    out[1 + blockIdx.x] = 5;
    __threadfence();
    is_last = atomicAdd(out, 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && T == 9) out[3] = out[1] + out[2], out[0] = 0;
}
__global__ void first_block_waits_for_the_second(int* out, const int* in) {
  volatile int* flag = out;
  if (I == 64) out[1] = 7, __threadfence(), *flag = 1;
  if (I != 0) return;
  while (*flag == 0) {}
  __threadfence();
  out[2] = out[1];
}
struct Padded {
  char tag;
  double value;
  short more;
};
__global__ void struct_with_padding(int* out, const int* in) {
  __shared__ Padded s[64], copies[64];
  s[T].tag = 1, s[T].value = 2, s[T].more = 3;
  __syncthreads();
  copies[T] = s[63 - T];
  out[I] = copies[T].more;
}
__global__ void neighbouring_shorts(int* out, const int* in) {
  __shared__ short s[64];
  s[T] = T;
  reinterpret_cast<short*>(out)[I] = s[T];
}
__global__ void block_fence_after_a_device_fence(int* out, const int* in) {
  if (I == 0) out[1] = 7, __threadfence(), __threadfence_block(), atomicExch(out, 1);
  if (I != 64) return;
  while (atomicAdd(out, 0) == 0) {}
  __threadfence();
  out[2] = out[1];
}
__global__ void syncwarp_waits_for_lanes_that_leave(int* out, const int* in) {
  __shared__ int s[64];
  if (T % 32 < 16) {
    s[T] = T;
    __syncwarp();
    out[I] = s[T ^ 1];
  }
  out[I] += 1;
}
__global__ void volatile_reader_needs_no_fence(int* out, const int* in) {
  if (I == 0) out[1] = 7, __threadfence(), atomicExch(out, 1);
  if (I != 64) return;
  while (atomicAdd(out, 0) == 0) {}
  out[2] = ((volatile int*)out)[1];
}
__global__ void acquiring_reader_needs_no_fence(int* out, const int* in) {
  if (I == 0) out[1] = 7, __threadfence(), atomicExch(out, 1);
  if (I != 64) return;
  for (int seen = 0; seen == 0;) asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(out) : "memory");
  out[2] = out[1];
}
__global__ void one_lane_fences_for_its_warp(int* out, const int* in) {
  if (I == 0) out[1] = 7, __threadfence(), atomicExch(out, 1);
  if (I / 32 != 2) return;
  if (I == 64) {
    while (atomicAdd(out, 0) == 0) {}
    __threadfence();
  }
  __syncwarp();
  out[I] = out[1];
}
