// Where the compiler's errors point, and what they advise.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

TEST(Compile, RefusesAtTheUsersLine) {
  const struct {
    Language language;
    const char *code, *message;
  } cases[] = {
      {Language::Cuda, "__global__ void k() {\n  oops = 1; }", "k:2:3: use of undeclared identifier `oops`"},
      {Language::Cuda, "#include <cufft.h>\n__global__ void k(cufftComplex* c) {}", "Warpwalk has no cuFFT"},
      {Language::Cuda, "__device__ int f(int);\n__global__ void k(int* p) { *p = f(1); }",
       "k:2: `f(int)` is called here"},
      {Language::Cuda,
       "#include <mma.h>\nnvcuda::wmma::fragment<nvcuda::wmma::accumulator, 8, 32, 16, float> f;",
       "k:2:69: static assertion"},
      {Language::OpenCl,
       "kernel void k(global float4* p, read_only image3d_t i) {\n  *p = read_imagef(i, (int4)0) + sin(*p); "
       "}",
       "k:2: `read_imagef("},
      {Language::Metal, "\nkernel void k(uint i [[stage_in]]) {}", "k:2: the attribute `[[stage_in]]`"},
      {Language::Metal, "constant int n [[function_constant(3)]];",
       "k:1: this function constant needs a value"},
      {Language::Metal, "kernel void k(device float2* p) {\n  p[0] = p[1].xz; }", "no such component"},
      {Language::Metal, "kernel void k(device float2* p) {\n\n  p[0] += int2(1); }", "k:3:"},
      {Language::Metal, "kernel void k(device int* p [[buffer(0", "k:1:"},
  };
  for (const auto& c : cases)
    EXPECT_TRUE(test::refuses([&] { compile({"k", c.code, c.language}, Build::Optimised); }, c.message))
        << c.code;
}

TEST(Compile, SaysWhatToDoAboutPastedCode) {
  const struct {
    Language language;
    const char *code, *advice;
  } cases[] = {
      {Language::Cuda, "#include \"book.h\"", "delete the line"},
      {Language::Cuda, "#include <torch/extension.h>\n__global__ void k(torch::Half* h) {}", "no PyTorch"},
      {Language::Cuda, "__shared__ int tile[TILE];", "`#define TILE 16`"},
      {Language::Cuda, "__global__ void k(half* p) {}", "add `#include <cuda_fp16.h>`"},
      {Language::Cuda, "__global__ void k() { cg::this_thread_block(); }",
       "`namespace cg = cooperative_groups;`"},
      {Language::Cuda, "using namespace nvcuda;", "add `#include <mma.h>`"},
      {Language::Cuda, "__global__ void k(int* p) { cuda::atomic_ref<int> r(*p); }",
       "add `#include <cuda/atomic>`"},
      {Language::Cuda, "__global__ void k() { curandState s; }", "#include <curand_kernel.h>"},
      {Language::Cuda, "int main() { HANDLE_ERROR( cudaDeviceReset() ); }",
       "`#define HANDLE_ERROR(call) call`"},
      {Language::Cuda, "int n = CEIL_DIV(3, 4);", "copy its definition"},
      {Language::Cuda, "#define MIN(a, b) a\nint n = N + MIN(1, 2);", "`#define N 16`"},
      {Language::Cuda, "int n = 2 \u2013 1;", "retype them"},
      {Language::Cuda, " 1 __global__ void k() {\n 2 }", "delete the numbers"},
      {Language::Cuda, "__global__ void k() {}\nk<<<1, 1>>>();", "a launch belongs in a function"},
      {Language::Cuda, "__global__ void k() { ... }", "delete the dots"},
      {Language::Cuda, "float f(float x);\n__global__ void k(float* p) { *p = f(1); }",
       "marked `__device__`"},
      {Language::Cuda, "texture<float, 2> picture;", "`cudaTextureObject_t`"},
      {Language::Cuda, "__kernel void k() {}", "end in `.cl`"},
      {Language::OpenCl, "__global__ void k() {}", "end in `.cu`"},
      {Language::OpenCl, "\"__kernel void k() {}\\n\"", "delete the quotes"},
      {Language::OpenCl, "kernel void k() { work_group_barrier(0); }", "OpenCL 2.0"},
      {Language::Metal, "kernel void k() { simdgroup_bfloat8x8 m; }", "subset of Metal"},
  };
  for (const auto& c : cases)
    EXPECT_TRUE(test::refuses([&] { compile({"k", c.code, c.language}, Build::Optimised); }, c.advice))
        << c.code;
}

std::vector<Diagnostic> errors_of(const Source& source) {
  try {
    const Compiled compiled = compile(source, Build::Optimised);
    return compiled.kernels.at(0).errors;
  } catch (const InputError& error) {
    return error.diagnostics();
  }
}

std::string mended(const std::string& code, const std::vector<Fix>& fixes) {
  const std::vector<std::string_view> views = lines_of(code);
  std::vector<std::string> lines(views.begin(), views.end());
  std::vector<Fix> ordered = fixes;
  std::ranges::sort(ordered, std::greater(), &Fix::column);
  for (const Fix& fix : ordered)
    lines[fix.line - 1].replace(fix.column - 1, fix.end_column - fix.column, fix.text);
  std::string whole;
  for (const std::string& line : lines) whole += line + "\n";
  return whole;
}

TEST(Compile, NamesABeginnersSlipOnceWithAFixThatWorks) {
  const struct {
    Language language;
    const char *code, *message;
    int line;
  } cases[] = {
      {Language::Cuda, "\nvoid add(int* a) {\n  a[threadIdx.x] = 1; }", "write `__global__` in front of it",
       2},
      {Language::Hip, "__device__ void add(int* a) {\n  a[blockIdx.x] = 1; }", "in place of `__device__`", 1},
      {Language::Cuda, "void add(int* a) {}\nint main() { add<<<1, 1>>>(0); }", "write `__global__`", 1},
      {Language::OpenCl, "void add(global int* a) {\n  a[get_global_id(0)] = 1; }", "write `__kernel`", 1},
      {Language::Cuda, "__global__ void k(int* a) {\n  a[0] = blockIdx * blockDim + threadIdx; }", ".x` for",
       2},
      {Language::Cuda, "__global__ void k(int* a) {\n\n  a[threadIdx] = 1; }", "write `threadIdx.x`", 3},
      {Language::Cuda,
       "int sq(int x) { return x * x; }\n__global__ void k(int* a) {\n  *a = sq(1) + sq(*a); }",
       "in front of it, on line 1", 3},
      {Language::Cuda, "__global__ void k(int* a) {\n  int i = threadIdx.x\n  a[i] = 1; }",
       "add one after `threadIdx.x`", 2},
  };
  for (const auto& c : cases) {
    const std::vector<Diagnostic> errors = errors_of({"k", c.code, c.language});
    ASSERT_EQ(errors.size(), 1) << c.code;
    EXPECT_EQ(errors[0].place.line, c.line) << c.code;
    EXPECT_TRUE(contains(errors[0].cause, c.message)) << errors[0].cause;
    EXPECT_TRUE(errors_of({"k", mended(c.code, errors[0].fixes), c.language}).empty()) << c.code;
  }
}

TEST(Compile, GivesTheColumnsOfErrorsAndWarnings) {
  const Diagnostic error = errors_of({"k", "__global__ void k(int* a) {\n  *a = unknown + 1; }"}).at(0);
  EXPECT_EQ(std::pair(error.first_column, error.end_column), std::pair(8, 15));
  const Compiled compiled = compile({"k", "__global__ void k(int* a) {\n  int x; *a = x; }"}, Build::Written);
  ASSERT_EQ(compiled.warnings.size(), 1);
  EXPECT_EQ(compiled.warnings[0].place, (Place{"k", 2, 15}));
}

TEST(Compile, AKernelThatCannotRunLeavesTheOthers) {
  const struct {
    Language language;
    const char *code, *cause;
  } cases[] = {
      {Language::Cuda, "__global__ void bad(int* a) { *a = oops; }", "`oops`"},
      {Language::Cuda, "extern \"C\" __global__ void bad(cufftComplex* s) {}", "no cuFFT"},
      {Language::Cuda, "texture<float, 2> t;\n__global__ void bad(float* a) { *a = tex2D(t, 0, 0); }",
       "texture objects"},
      {Language::Cuda, "__device__ int f(int);\n__global__ void bad(int* a) { *a = f(1); }",
       "`f(int)` is called"},
      {Language::Cuda,
       "__device__ int f(int) { return 1; }\n__device__ int f(float) { return oops; }\n"
       "__global__ void bad(int* a) { *a = f(1.f); }",
       "`oops`"},
      {Language::OpenCl, "kernel void bad(global int* a) {\n#if 1\n work_group_barrier(0);\n#endif\n}",
       "2.0"},
      {Language::Metal, "kernel void bad(uint i [[stage_in]]) {}", "stage_in"},
      {Language::Metal,
       "constant int n [[function_constant(3)]];\nkernel void bad(device int* a) { *a = n; }",
       "needs a value"},
  };
  for (const auto& c : cases) {
    const std::string good =
        c.language == Language::Cuda ? "__global__ void good(int* a) { *a = 7; }"
        : c.language == Language::OpenCl
            ? "kernel void good(global int* a) { *a = 7; }"
            : "int seven() { return 7; }\nkernel void good(device int* a) { *a = seven(); }";
    const Compiled compiled = compile({"k", c.code + ("\n" + good), c.language}, Build::Written);
    ASSERT_EQ(compiled.kernels.size(), 2) << c.code;
    for (const KernelSignature& kernel : compiled.kernels) {
      ASSERT_EQ(kernel.errors.empty(), kernel.name == "good") << c.code;
      if (kernel.name == "bad") {
        EXPECT_TRUE(contains(kernel.errors[0].cause, c.cause)) << kernel.errors[0].cause;
      }
    }
    EXPECT_TRUE(contains(compiled.warnings.back().cause, "`bad` cannot run"));
  }
}

}  // namespace
}  // namespace warpwalk
