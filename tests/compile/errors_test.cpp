// Where the compiler's errors point, and what they advise.
#include <gtest/gtest.h>

#include "core/compile/clang_messages.h"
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
      {Language::Cuda, "#include <cublas_v2.h>", "not the vendor's libraries"},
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
      {Language::Cuda, "#include <torch/extension.h>", "no PyTorch"},
      {Language::Cuda, "__shared__ int tile[TILE];", "`#define TILE 16`"},
      {Language::Cuda, "__global__ void k(half* p) {}", "add `#include <cuda_fp16.h>`"},
      {Language::Cuda, "__global__ void k() { cg::this_thread_block(); }",
       "`namespace cg = cooperative_groups;`"},
      {Language::Cuda, "using namespace nvcuda;", "add `#include <mma.h>`"},
      {Language::Cuda, "__global__ void k(int* p) { cuda::atomic_ref<int> r(*p); }",
       "add `#include <cuda/atomic>`"},
      {Language::Cuda, "__global__ void k() { curandState s; }", "not the vendor's libraries"},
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
      {Language::Metal, "kernel void k() { simdgroup_float8x8 m; }", "subset of Metal"},
  };
  for (const auto& c : cases)
    EXPECT_TRUE(test::refuses([&] { compile({"k", c.code, c.language}, Build::Optimised); }, c.advice))
        << c.code;
}

TEST(ClangMessages, AComplaintAboutThePreludeMovesToTheUsersLine) {
  const SourceFiles files{"a:b.cu", "/mine", "/prelude"};
  const std::string messages =
      ". ./tile.h\n"
      ".. /prelude/mma.h\n"
      "/prelude/mma.h:9:1: error: can't use 'T': error: twice\n"
      "./tile.h:4:2: note: in instantiation\n"
      "a:b.cu:8:3: note: in instantiation\n"
      "a:b.cu:2:5: warning: unused\n"
      "In file included from a:b.cu:7:\n"
      "/prelude/mma.h:1:10: fatal error: lost\n"
      "/prelude/mma.h:1:10: fatal error: lost\n";
  std::string errors;
  for (const Diagnostic& error : diagnostics_in(messages, "error", files)) errors += to_string(error) + "\n";
  EXPECT_EQ(errors, "/mine/tile.h:4:2: can't use `T`: error: twice\na:b.cu:7: lost\n");
  EXPECT_EQ(diagnostics_in(messages, "warning", files).size(), 1);
  EXPECT_EQ(headers_in(messages, files), std::vector<std::string>{"/mine/tile.h"});
}

}  // namespace
}  // namespace warpwalk
