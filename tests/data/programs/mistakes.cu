// Wrong and borderline calls of the runtime. mistakes.out is what an H100 printed.
#include <cstdio>
#include <cstdlib>

#define TRY(call) (printf("%s: %s\n", #call, cudaGetErrorName(call)), cudaGetLastError())

__device__ int table[8];

__global__ void count(int* out, int turns) {
  for (int i = 0; i < turns; ++i) atomicAdd(out, 1);
}

int main() {
  static char plain[1 << 16], other[1 << 16];
  char *device, *pinned, *managed;
  cudaMalloc(&device, 1 << 16);
  cudaMallocHost(&pinned, 1024);
  cudaMallocManaged(&managed, 1024);
  cudaHostRegister(other, 8192, 0);

  TRY(cudaMemcpy(device + 1, plain, 1 << 16, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, pinned, 1024, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, pinned, 1 << 16, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(pinned + 1, device, 1024, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(managed, device, 1 << 16, cudaMemcpyDefault));
  TRY(cudaMemcpy(plain, managed + 1, 1024, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(device, other, 1 << 16, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, plain, 4, (cudaMemcpyKind)7));
  TRY(cudaMemcpy2D(device, 16, plain, 64, 32, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpyToSymbol(table, plain, 36));
  TRY(cudaMemcpyToSymbol(table, plain, 4, 32));
  TRY(cudaMemcpyToSymbol(plain, plain, 4));
  TRY(cudaMemset(plain, 0, 4));
  TRY(cudaMemset(device, 0, (1 << 16) + 1));
  TRY(cudaMemset(pinned, 0, 1025));
  TRY(cudaMemset2D(device, 16, 0, 32, 4));

  void* mapped;
  TRY(cudaHostGetDevicePointer(&mapped, plain, 0));
  TRY(cudaHostRegister(other, 8192, 0));
  TRY(cudaHostRegister(pinned, 1024, 0));
  TRY(cudaHostRegister(plain, 0, 0));
  TRY(cudaHostUnregister(plain));
  TRY(cudaHostUnregister(pinned));
  TRY(cudaHostUnregister(other + 16));
  TRY(cudaFreeHost(other));
  TRY(cudaHostUnregister(other));
  TRY(cudaFree(plain));
  TRY(cudaFree(device + 4));
  TRY(cudaFreeHost(device));
  TRY(cudaFreeHost(managed));
  TRY(cudaMalloc(&mapped, 1ULL << 50));

  cudaEvent_t start, stop, untimed;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  float milliseconds;
  TRY(cudaEventQuery(start));
  TRY(cudaEventElapsedTime(&milliseconds, start, stop));
  cudaEventRecord(start);
  cudaEventRecord(untimed);
  count<<<1, 32>>>((int*)device, 20000);
  cudaEventRecord(stop);
  TRY(cudaEventQuery(stop));
  TRY(cudaEventSynchronize(stop));
  TRY(cudaEventElapsedTime(&milliseconds, start, stop));
  TRY(cudaEventElapsedTime(&milliseconds, start, untimed));

  TRY(cudaStreamDestroy(nullptr));
  TRY(cudaSetDevice(-1));
  TRY(cudaLaunchKernel((void*)count, 1, 1, nullptr, 0, nullptr));
  TRY(cudaFuncSetAttribute(count, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  TRY((count<<<1, 32, 64 << 10>>>(nullptr, 0), cudaPeekAtLastError()));

  TRY(cudaFree(pinned));
  TRY(cudaFreeHost(pinned));
  TRY(cudaFree(device));
  TRY(cudaFree(device));
}
