// What the programs of courses expect of a toolkit: its headers, flags and libraries, and the newer features.
#include "core/base/text_file.h"
#include "tests/cli/command_line.h"

namespace warpwalk {
namespace {

class Programs : public CommandLine {
 protected:
  // Runs the text as a program, on an H100 unless the flags say otherwise.
  os::ProcessResult exec(const std::string& name, const std::string& text,
                         const std::vector<std::string>& flags = {}) {
    std::vector<std::string> words = {"exec", write(name, text), "--preset", "h100", "--error-exitcode", "9"};
    words.insert(words.end(), flags.begin(), flags.end());
    return call(words);
  }
  static testing::AssertionResult prints(const os::ProcessResult& result, const std::string& output) {
    if (result.status == 0 && result.output == output) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << result.status << ", and:\n"
                                       << result.output << result.errors;
  }
};

// Each .out file is what an H100 printed.
TEST_F(Programs, LibrariesAndNewerFeaturesPrintWhatTheCardPrintedWithNoFinding) {
  for (const std::string name : {"graph", "grid_sync", "child_launch", "surface", "texture_3d", "curand",
                                 "cublas", "cub_block", "cub_device", "thrust"}) {
    const std::string program = "tests/data/programs/" + name, mode = name == "thrust" ? "values" : "cycles";
    if ((name.starts_with("cub_") || name == "thrust") &&
        std::filesystem::exists("/usr/include/cuda/__cccl_config")) {
      EXPECT_TRUE(holds(call({"exec", program + ".cu"}).errors, "this system has a later version"));
      continue;
    }
    EXPECT_TRUE(
        prints(call({"exec", program + ".cu", "--preset", "h100", "--mode", mode, "--error-exitcode", "9"}),
               read_text_file(program + ".out")))
        << name;
  }
}

TEST_F(Programs, TheHostsRandomNumbersAreThoseOfCurand) {
  EXPECT_TRUE(prints(call({"exec", "tests/data/programs/host_random.cpp"}),
                     read_text_file("tests/data/programs/host_random.out")));
}

TEST_F(Programs, NewerFeaturesRecordAsScenesThatRunClean) {
  for (const std::string name : {"graph", "grid_sync", "child_launch", "surface", "texture_3d", "cublas"}) {
    const std::string scene = folder_ + name + ".yaml";
    ASSERT_EQ(
        call({"exec", "tests/data/programs/" + name + ".cu", "--preset", "h100", "--record", scene}).status,
        0);
    const os::ProcessResult replay = call({"run", scene});
    EXPECT_EQ(replay.status, 0) << name << replay.output << replay.errors;
  }
}

TEST_F(Programs, PlainFilesSeeCudasNamesOnlyIfTheyIncludeThem) {
  const std::string in_c = write("ask.c", R"(#include <cuda_runtime.h>
#if defined __DRIVER_TYPES_H__ && defined __CUDA_RUNTIME_H__ && CUDART_VERSION >= 12000 && !defined __CUDACC__
int widest(void) {
  struct cudaDeviceProp device;
  float2 pair = make_float2(1, 2);
  return cudaGetDeviceProperties(&device, 0) == cudaSuccess ? device.maxTexture3D[2] + pair.y : 0;
}
#endif)");
  EXPECT_TRUE(prints(exec("plain.cpp", R"(#include <cstdio>
struct float4 { char own; };
extern "C" int widest();
int main() {
  volatile int large = 2147483647;
  const int value = large;
  printf("%zu %d %d\n", sizeof(float4), widest(), value + 1 < value);
})",
                          {in_c}),
                     "1 16386 1\n"));
}

// Older copies of CUB have the first, which nvcc lets pass.
TEST_F(Programs, ALooseTemplateKeywordAndCudasMathOnTheHostAreTaken) {
  EXPECT_TRUE(
      prints(exec("loose.cu", R"(struct Half { template <class T> static T of(T x) { return x / 2; } };
template <class Part> double part(double x) { return Part::template of(x); }
int main() { printf("%g %g\n", part<Half>(normcdf(0.0)), rsqrtf(4)); })"),
             "0.25 0.5\n"));
}

TEST_F(Programs, AtomicsHoldEnumerationsAndAPointerGivesItsAllocation) {
  EXPECT_TRUE(prints(exec("state.cu", R"(#include <cuda.h>
#include <cuda/atomic>
enum Stage { kIdle, kDone = 5 };
__global__ void finish(cuda::atomic<Stage>* stage) { stage->store(kDone); }
int main() {
  cuda::atomic<Stage>* stage;
  size_t bytes = 0;
  cudaMallocManaged(&stage, 40);
  finish<<<1, 1>>>(stage), cudaDeviceSynchronize();
  cuMemGetAddressRange(nullptr, &bytes, CUdeviceptr(stage + 3));
  printf("%d %zu\n", ((volatile cuda::atomic<Stage>*)stage)->load(), bytes);
})"),
                     "5 40\n"));
}

TEST_F(Programs, HipHasItsOwnErrorsAndProperties) {
  EXPECT_TRUE(prints(exec("names.hip", R"(#include <hip/hip_runtime.h>
int main() {
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  printf("%s %s %s\n", device.gcnArchName, hipGetErrorName(hipErrorInvalidValue), hipGetErrorName(hipErrorOutOfMemory));
})",
                          {"--preset", "mi300x"}),
                     "gfx942 hipErrorInvalidValue hipErrorOutOfMemory\n"));
}

TEST_F(Programs, DeviceCodeLinksAcrossFilesUnderNvccsFlags) {
  const std::string other = write("other.cpp", R"(__device__ int scale = 2;
__device__ int scaled(int x) { return scale * x; }
void set_scale(int value) { cudaMemcpyToSymbol(scale, &value, sizeof value); })");
  EXPECT_TRUE(
      prints(exec("first.cu", R"(extern __device__ int scale;
__device__ int scaled(int);
void set_scale(int);
consteval int seven() { return 7; }
__global__ void show() { printf("%d %d\n", scale, scaled(seven())); }
int main() { set_scale(5); show<<<1, 1>>>(); return cudaDeviceSynchronize(); })",
                  {other, "-x", "cu", "-O3", "-std=c++20", "-arch=sm_90", "-rdc=true", "-Xcompiler", "-Wall",
                   "-lcublas", "-lm", "-o", "first", "-lineinfo", "--record", folder_ + "linked.yaml"}),
             "5 35\n"));
}

TEST_F(Programs, OnlyTheUseOfAnAbsentLibraryIsRefusedAndByItsName) {
  const std::string start = "#include <cufft.h>\n__global__ void twice(float* v) { v[threadIdx.x] *= 2; }\n";
  EXPECT_TRUE(prints(exec("unused.cu", start + "int main() { puts(\"ran\"); }"), "ran\n"));
  EXPECT_TRUE(holds(exec("used.cu", start + "int main() { cufftHandle plan; }").errors,
                    "used.cu:3:14: error: `cufftHandle` is not supported, since Warpwalk has no cuFFT"));
  EXPECT_TRUE(
      holds(exec("declared.cpp", "int cudaIpcOpen(int);\nint main() { return cudaIpcOpen(1); }").errors,
            "`cudaIpcOpen` is not supported"));
  const std::string bound =
      "#include <torch/extension.h>\n" + start + "void bind(torch::Tensor t) { twice<<<1, 1>>>(t.data()); }";
  EXPECT_EQ(call({"run", write("bound.cu", bound)}).status, 0);
}

TEST_F(Programs, RangesLabelLaunchesAndRecordedSteps) {
  const os::ProcessResult result = exec("ranges.cu", R"(#include <nvtx3/nvToolsExt.h>
__global__ void idle() {}
int main() {
  nvtxRangePushA("all");
  nvtxRangePushA("step: 1");
  idle<<<1, 1>>>();
  nvtxRangePop();
  idle<<<1, 1>>>();
})",
                                        {"--record", folder_ + "ranges.yaml"});
  EXPECT_TRUE(holds(result.errors, "launch 2, idle in all:"));
  const auto steps = yaml::parse(read_text_file(folder_ + "ranges.yaml"), "ranges.yaml").at("steps").items();
  EXPECT_EQ(steps.at(0).at("label").text(), "all / step: 1");
  EXPECT_EQ(steps.at(1).at("label").text(), "all");
}

TEST_F(Programs, APerThreadDefaultStreamDoesNotWaitForOtherStreams) {
  const std::string program = R"(__global__ void set(int* p) { *p = 1; }
int main() {
  int* p;
  cudaStream_t other;
  cudaMalloc(&p, 4);
  cudaStreamCreate(&other);
  set<<<1, 1, 0, other>>>(p);
  set<<<1, 1>>>(p);
})";
  EXPECT_EQ(exec("legacy.cu", program).status, 0);
  EXPECT_TRUE(holds(exec("legacy.cu", program, {"--default-stream", "per-thread"}).errors, ": race"));
}

TEST_F(Programs, GridSyncNeedsACooperativeLaunch) {
  const os::ProcessResult result = exec("plain.cu", R"(#include <cooperative_groups.h>
__global__ void meet() { if (!cooperative_groups::this_grid().is_valid()) cooperative_groups::this_grid().sync(); }
int main() { meet<<<2, 32>>>(); cudaDeviceSynchronize(); })");
  EXPECT_TRUE(holds(result.errors, "cudaLaunchCooperativeKernel"));
  EXPECT_EQ(result.status, 9);
}

TEST_F(Programs, TilesSpanWarpsAndGroupsPartByLabel) {
  EXPECT_TRUE(prints(exec("groups.cu", R"(#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void sums() {
  const auto block = cg::this_thread_block();
  const int rank = block.thread_rank(), of_tile = cg::reduce(cg::tiled_partition<64>(block), rank, cg::plus<int>());
  const auto warp = cg::tiled_partition<32>(block);
  const int thirds = cg::labeled_partition(warp, rank % 3).size(), low = cg::binary_partition(warp, rank < 70).size();
  if (rank == 65) printf("%d %d %d\n", of_tile, thirds, low);
}
int main() { sums<<<1, 128>>>(); cudaDeviceSynchronize(); })"),
                     "6112 11 6\n"));
}

TEST_F(Programs, LayersAndFacesAreNotBlendedWithTheirNeighbours) {
  EXPECT_TRUE(prints(exec("layers.cu", R"(__global__ void show(cudaTextureObject_t t) {
  printf("%g %g %g\n", tex2DLayered<float>(t, 1, 0.5f, 2), tex2DLayered<float>(t, 0.5f, 0.5f, 99), texCubemap<float>(t, 0.5f, -1, -0.5f));
}
int main() {
  float texels[24];
  for (int i = 0; i < 24; ++i) texels[i] = i;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms copy = {.srcPtr = {texels, 8, 2, 2}, .extent = {2, 2, 6}, .kind = cudaMemcpyDefault};
  cudaMalloc3DArray(&copy.dstArray, &format, copy.extent, cudaArrayLayered);
  cudaMemcpy3D(&copy);
  cudaResourceDesc resource = {};
  resource.res.array.array = copy.dstArray;
  cudaTextureDesc sampling = {.filterMode = cudaFilterModeLinear};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  show<<<1, 1>>>(texture);
  cudaDeviceSynchronize();
})"),
                     "8.5 20 15\n"));
}

// Every shape of access is given the same array of 4 x 2 x 3, so each can read what another wrote.
TEST_F(Programs, SurfacesAndTexturesOfEachShapeAgreeOnWhereATexelIs) {
  EXPECT_TRUE(prints(exec("shapes.cu", R"(__global__ void fill(cudaSurfaceObject_t s) {
  surf1Dwrite(1, s, 4), surf2Dwrite(2, s, 8, 1), surf3Dwrite(3, s, 12, 1, 2);
  surf1DLayeredwrite(4, s, 4, 1), surf2DLayeredwrite(5, s, 8, 1, 1);
}
__global__ void show(cudaSurfaceObject_t s, cudaTextureObject_t t) {
  printf("%d %d %d %d %d, ", surf3Dread<int>(s, 4, 0, 0), surf2Dread<int>(s, 8, 1), surf2DLayeredread<int>(s, 12, 1, 2),
         surf1DLayeredread<int>(s, 4, 1), surf1Dread<int>(s, 400, cudaBoundaryModeZero));
  printf("%d %d, %x %u\n", tex1DLayered<int>(t, 1, 1), tex3D<int>(t, 2, 1, 1), __vabsdiffu4(0x0105, 0x0401), __vsadu4(0x0105, 0x0401));
}
int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaResourceDesc resource = {};
  cudaMalloc3DArray(&resource.res.array.array, &format, {4, 2, 3}, cudaArraySurfaceLoadStore);
  cudaTextureDesc sampling = {};
  unsigned long long surface, texture;
  cudaCreateSurfaceObject(&surface, &resource), cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  fill<<<1, 1>>>(surface), show<<<1, 1>>>(surface, texture), cudaDeviceSynchronize();
})"),
                     "1 2 3 4 0, 4 5, 304 7\n"));
}

TEST_F(Programs, GraphsFollowTheirDependenciesAndJoinedStreams) {
  EXPECT_TRUE(prints(
      exec("nodes.cu", R"(__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
int main() {
  int *number, digit = 3;
  cudaMallocManaged(&number, 4);
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreate(&first), cudaStreamCreate(&second), cudaEventCreate(&event);
  cudaGraph_t captured, whole;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  append<<<1, 1, 0, first>>>(number, 1);
  cudaEventRecord(event, first), cudaStreamWaitEvent(second, event);
  append<<<1, 1, 0, second>>>(number, 2);
  cudaEventRecord(event, second), cudaStreamWaitEvent(first, event);
  cudaStreamEndCapture(first, &captured);

  void* arguments[] = {&number, &digit};
  const cudaKernelNodeParams launch = {(void*)append, 1, 1, 0, arguments};
  const cudaMemsetParams fill = {number, 0, 700, 4, 1, 1};
  cudaGraphNode_t last, middle, start;
  cudaGraphCreate(&whole, 0);
  cudaGraphAddKernelNode(&last, whole, nullptr, 0, &launch);
  cudaGraphAddMemsetNode(&start, whole, nullptr, 0, &fill);
  cudaGraphAddChildGraphNode(&middle, whole, &start, 1, captured);
  cudaGraphAddDependencies(whole, &middle, &last, 1);
  cudaGraphExec_t runnable;
  cudaGraphInstantiate(&runnable, whole);
  for (int round = 0; round < 2; ++round) {
    cudaGraphLaunch(runnable, first), cudaDeviceSynchronize();
    printf("%d\n", *number);
    digit = 4, cudaGraphExecKernelNodeSetParams(runnable, last, &launch);
  }
})"),
      "700123\n700124\n"));
}

TEST_F(Programs, BlasTakesTransposesStepsAndHalvesAndIsShownAsNotModelled) {
  const os::ProcessResult result = exec("blas.cu", R"(#include <cublas_v2.h>
int main() {
  const float start[] = {1, 2, -9, 3, 4, -9, 5, 6, -9, 1, 10, 100}, one = 1, zero = 0;  // 2 x 3, and a vector.
  float *a, *y, dot;
  half* h;
  cudaMalloc(&a, sizeof start), cudaMallocManaged(&y, 32), cudaMallocManaged(&h, 4);
  h[0] = 1.5f, h[1] = 2;
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetVector(12, 4, start, 1, a, 1);
  cublasSgemv(handle, CUBLAS_OP_N, 2, 3, &one, a, 3, a + 9, 1, &zero, y, 1);
  cublasSgemv(handle, CUBLAS_OP_T, 2, 3, &one, a, 3, a + 9, 1, &zero, y + 2, 1);
  cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 1, 1, 2, &one, h, CUDA_R_16F, 2, h, CUDA_R_16F, 2, &zero, y + 5, CUDA_R_32F, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  cublasSdot(handle, 3, a, 3, a + 9, -1, &dot);
  printf("%g %g, %g %g %g, %g, %g\n", y[0], y[1], y[2], y[3], y[4], y[5], dot);
})");
  EXPECT_TRUE(prints(result, "531 642, 21 43 65, 6.25, 135\n"));
  EXPECT_TRUE(holds(result.errors, "`cublasSgemv` is computed natively"));
}

// The host does each step too. Few values and few buffers make many launches alike, and many nearly so.
TEST_F(Programs, ARepeatedLaunchIsReusedAndNeverWrongly) {
  const std::string program = R"(#include <random>
#include <vector>
constexpr int n = 20000;
__constant__ int bias;
__global__ void mix(int* to, const int* from, int factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = (from[i] * factor + bias) % 3;
}
int main() {
  std::mt19937 random(1);
  int *buffers[2], own_bias = 0, wrong = 0;
  cudaMalloc(&buffers[0], n * 4), cudaMemset(buffers[0], 0, n * 4), cudaMallocManaged(&buffers[1], n * 4);
  std::vector<int> expected[2] = {std::vector<int>(n), std::vector<int>(n)}, got(n);
  for (int step = 0; step < 100; ++step) {
    const int to = random() % 2, from = random() % 2, value = random() % 2, blocks = 156 + random() % 2, kind = random() % 6;
    if (kind == 0) cudaMemcpyToSymbol(bias, &(own_bias = value), 4);
    if (kind == 1) cudaMemcpy(buffers[0] + 17000, &(expected[0][17000] = value + 1), 4, cudaMemcpyDefault);
    if (kind == 2) buffers[1][5] = expected[1][5] = value + 1;
    for (int again = 0; again < 3; ++again) {
      mix<<<blocks, 128>>>(buffers[to], buffers[from], value);
      for (int i = 0; i < std::min(n, blocks * 128); ++i) expected[to][i] = (expected[from][i] * value + own_bias) % 3;
      cudaDeviceSynchronize();
      cudaMemcpy(got.data(), buffers[to], n * 4, cudaMemcpyDefault);
      wrong += got != expected[to];
    }
  }
  printf("%d wrong\n", wrong);
})";
  for (const std::string mode : {"values", "cycles"}) {
    const os::ProcessResult result = exec("again.cu", program, {"--mode", mode});
    EXPECT_TRUE(prints(result, "0 wrong\n"));
    EXPECT_TRUE(holds(result.errors, "of the launches repeated an earlier one"));
  }
}

TEST_F(Programs, DispatchThreadsCutsTheLastThreadgroupsShort) {
  write("edge.metal", R"(#include <metal_stdlib>
using namespace metal;
kernel void edge(device uint* out, uint2 at [[thread_position_in_grid]], uint2 all [[threads_per_grid]],
                 uint2 own [[threads_per_threadgroup]], uint rank [[thread_index_in_threadgroup]]) {
  threadgroup_barrier(mem_flags::mem_threadgroup);
  out[at.y * all.x + at.x] = 100 * own.x * own.y + rank;
})");
  std::string expected;
  for (int y = 0; y < 3; ++y)
    for (int x = 0; x < 35; ++x) {
      const int wide = x < 32 ? 32 : 3;
      expected += std::to_string(100 * wide * (y < 2 ? 2 : 1) + y % 2 * wide + x % 32) + ", ";
    }
  const std::string scene =
      write("edge.yaml",
            "source: edge.metal\npreset: m1\nthreads: [35, 3]\nblock: [32, 2]\nargs: {out: {count: 105}}\n"
            "expect: {findings: none, buffers: {out: [" +
                expected + "]}}");
  for (const std::string mode : {"values", "cycles"}) {
    const os::ProcessResult result = call({"run", scene, "--mode", mode});
    EXPECT_EQ(result.status, 0) << result.output << result.errors;
  }
}

}  // namespace
}  // namespace warpwalk
