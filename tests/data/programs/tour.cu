// Managed and mapped memory, a table of pointers, 3D copies, events, queries and errors.
#include <cuda_runtime.h>
#include <stdio.h>

int host_only_answer();

struct Rows { int* row[2]; };
__managed__ int launches = 5;
__device__ float scale;

__global__ void count(int* values) { values[threadIdx.x] += threadIdx.x; if (threadIdx.x == 0) ++launches; }
__global__ void gather(int* out, Rows* rows) { out[threadIdx.x] = scale * rows->row[threadIdx.x][1]; }
__global__ void crash(int* nowhere) { *nowhere = 1; }

int main(int argc, char** argv) {
  printf("%s %d %d\n", argv[argc - 1], TILE, host_only_answer());

  int *managed, *mapped, *device, result[2];
  cudaMallocManaged(&managed, 4 * sizeof(int));
  cudaMallocHost(&mapped, 4 * sizeof(int));
  for (int i = 0; i < 4; ++i) managed[i] = mapped[i] = 10;
  count<<<1, 4>>>(managed);
  count<<<1, 4>>>(mapped);
  cudaDeviceSynchronize();
  printf("managed %d mapped %d launches %d\n", managed[3], mapped[2], launches);

  const float three = 3;
  cudaMemcpyToSymbol(scale, &three, sizeof three);
  cudaMalloc(&device, 4 * sizeof(int));
  cudaMemset(device, 0, 4 * sizeof(int));
  cudaMemcpy(device, managed, 4 * sizeof(int), cudaMemcpyDefault);
  Rows rows = {{device, device + 2}}, *table;
  int* gathered;
  cudaMalloc(&table, sizeof rows);
  cudaMalloc(&gathered, sizeof result);
  cudaMemcpy(table, &rows, sizeof rows, cudaMemcpyHostToDevice);
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  gather<<<1, 2>>>(gathered, table);
  cudaEventRecord(stop);
  int polls = 0;
  while (cudaEventQuery(stop) == cudaErrorNotReady) ++polls;
  float milliseconds;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaMemcpy(result, gathered, sizeof result, cudaMemcpyDeviceToHost);
  printf("gathered %d %d polled %d timed %d\n", result[0], result[1], polls > 0, milliseconds > 0);

  char cube[2][3][4] = {}, back[2][3][4] = {};
  cube[1][2][3] = 42;
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(4, 3, 2);
  cudaMalloc3D(&copy.dstPtr, copy.extent);
  copy.srcPtr = make_cudaPitchedPtr(cube, 4, 4, 3);
  copy.kind = cudaMemcpyDefault;
  cudaMemcpy3D(&copy);
  copy.srcPtr = copy.dstPtr;
  copy.dstPtr = make_cudaPitchedPtr(back, 4, 4, 3);
  cudaMemcpy3D(&copy);
  printf("cube %d\n", back[1][2][3]);

  for (int round = 0; round < 600; ++round) {
    cudaFree(managed);
    cudaMallocManaged(&managed, 4 * sizeof(int));
    managed[0] = round;
  }

  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  int blocks;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, count, 256, 0);
  printf("capability %d.%d, %d SMs, %d blocks\n", properties.major, properties.minor, properties.multiProcessorCount, blocks);

  puts(cudaGetErrorString(cudaMemcpy(back, device, sizeof back, cudaMemcpyDeviceToHost)));
  puts(cudaGetErrorName(cudaSetDevice(1)));
  cudaGetLastError();
#ifdef CRASH
  crash<<<1, 1>>>(nullptr);
  puts(cudaGetErrorName(cudaGetLastError()));
  puts(cudaGetErrorString(cudaDeviceSynchronize()));
#endif
  return 7;
}
