// libcu++'s atomics: each operation, a histogram, a lock and a flag between blocks.
#include <cstdio>
#include <cuda/atomic>

using cuda::memory_order_acquire;
using cuda::memory_order_relaxed;
using cuda::memory_order_release;
template <class T>
using DeviceRef = cuda::atomic_ref<T, cuda::thread_scope_device>;

template <class T>
__global__ void arithmetic(T* seen) {
  __shared__ T number;
  cuda::atomic_ref<T, cuda::thread_scope_block> ref(number);
  ref = 10;
  *seen++ = ref.fetch_add(5);
  *seen++ = ref.fetch_sub(3, memory_order_relaxed);
  *seen++ = ref.fetch_min(7);
  *seen++ = ref.fetch_max(9);
  *seen++ = ref.fetch_max(2);
  *seen++ = ref.exchange(20);
  T expected = 1;
  *seen++ = ref.compare_exchange_strong(expected, 30);
  *seen++ = expected;
  while (!ref.compare_exchange_weak(expected, 40, memory_order_acquire, memory_order_relaxed)) continue;
  *seen++ = ref += 2;
  *seen++ = ref -= 1;
  *seen = ref;
}

__global__ void bits(unsigned* seen, cuda::std::atomic<unsigned>* number) {
  number->store(12);
  *seen++ = number->fetch_and(6);
  *seen++ = number->fetch_or(3);
  *seen++ = number->fetch_xor(5);
  *seen++ = (*number)++;
  *seen++ = --*number;
  *seen = *number |= 8;
}

__global__ void histogram(unsigned* bins) {
  DeviceRef<unsigned>(bins[threadIdx.x % 3]).fetch_add(1, memory_order_relaxed);
}

__global__ void locked_sum(int* total, int* lock) {
  if (threadIdx.x != 0) return;
  while (DeviceRef<int>(*lock).exchange(1, memory_order_acquire) != 0) continue;
  *total += blockIdx.x;
  DeviceRef<int>(*lock).store(0, memory_order_release);
}

__global__ void relay(int* values, int* flags) {
  const int block = blockIdx.x;
  while (block > 0 && DeviceRef<int>(flags[block - 1]).load(memory_order_acquire) == 0) continue;
  values[block] = block == 0 ? 1 : 2 * values[block - 1];
  cuda::atomic_thread_fence(memory_order_release, cuda::thread_scope_device);
  DeviceRef<int>(flags[block]).store(1, memory_order_relaxed);
}

template <class T>
T* zeros() {
  T* numbers;
  cudaMallocManaged(&numbers, 16 * sizeof(T));
  cudaMemset(numbers, 0, 16 * sizeof(T));
  return numbers;
}

template <class T>
void print(const char* name, const T* numbers, int count) {
  cudaDeviceSynchronize();
  std::printf("%s", name);
  for (int i = 0; i < count; ++i) std::printf(" %g", static_cast<double>(numbers[i]));
  std::printf("\n");
}

template <class T>
void try_arithmetic(const char* name) {
  T* seen = zeros<T>();
  arithmetic<<<1, 1>>>(seen);
  print(name, seen, 11);
}

int main() {
  try_arithmetic<int>("int");
  try_arithmetic<unsigned long long>("unsigned long long");
  try_arithmetic<float>("float");
  try_arithmetic<double>("double");
  unsigned *seen = zeros<unsigned>(), *bins = zeros<unsigned>();
  auto* number = zeros<cuda::std::atomic<unsigned>>();
  bits<<<1, 1>>>(seen, number);
  print("bits", seen, 6);
  std::printf("on the host %u\n", ++*number);
  histogram<<<4, 64>>>(bins);
  print("histogram", bins, 3);
  int *total = zeros<int>(), *values = zeros<int>();
  locked_sum<<<8, 32>>>(total, zeros<int>());
  print("locked sum", total, 1);
  relay<<<4, 1>>>(values, zeros<int>());
  print("relay", values, 4);
}
