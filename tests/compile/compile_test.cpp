// What the compiler promises about its PTX and its tables.
#include "core/compile/compile.h"

#include <gtest/gtest.h>

#include <map>

#include "core/base/text.h"
#include "core/compile/brackets.h"

namespace warpwalk {
namespace {

Source cuda(std::string text) { return {"/nowhere/k.cu", std::move(text)}; }

// "opcode@line" for each access to memory other than parameters.
std::string accesses_in(const Compiled& compiled) {
  std::string found;
  std::string_view place;
  for (std::string_view line : lines_of(compiled.ptx)) {
    line = trim(line);
    if (line.starts_with(".loc ")) place = before(after(line.substr(5), " "), " ");
    if ((line.starts_with("ld.") || line.starts_with("st.")) && !contains(line, ".param"))
      ((found += before(line, " ")) += "@") += std::string(place) + " ";
  }
  return found;
}

int count_of(std::string_view text, std::string_view part) {
  int count = 0;
  for (; contains(text, part); text = after(text, part)) ++count;
  return count;
}

TEST(Compile, NamesLanguages) {
  EXPECT_EQ(language_of("a.b/K.CU"), Language::Cuda);
  EXPECT_EQ(language_of("k.metal"), Language::Metal);
  EXPECT_EQ(language_of("k.cu.txt"), std::nullopt);
  EXPECT_EQ(language_names().at(static_cast<std::size_t>(Language::OpenCl)), "opencl");
}

TEST(Compile, WrittenBuildKeepsEveryAccessAndBranchOnItsLine) {
  const Compiled compiled = compile(cuda(R"(__device__ int read(const int* p) { return *p; }
    __global__ void k(int* out, volatile int* flag, float4* v) {
      __shared__ int never_written[4];
      int local[4], t = threadIdx.x;
      read(out);
      out[0] = never_written[t];
      out[0] = *flag;
      local[5] = 1;
      dim3 place = threadIdx;
      float4 copy = v[place.x];
      if (t & 1) copy.x = 2;
      *(float4*)&never_written[0] = copy;
    })"),
                                    Build::Written);
  EXPECT_EQ(accesses_in(compiled),
            "ld.global.u32@1 ld.shared.u32@6 st.global.u32@6 ld.volatile.global.u32@7 st.global.u32@7 "
            "st.local.u32@8 ld.global.v4.f32@10 st.shared.v4.f32@12 ");
  EXPECT_EQ(count_of(compiled.ptx, "bra"), 1);
  const std::string_view tag = before(after(compiled.ptx, "ww.array.u64 "), ";");
  EXPECT_EQ(split_list(tag).at(2), "16");
  EXPECT_EQ(compiled.variables.at(leading_number(last_word(tag))).name, "local");
  ASSERT_EQ(compiled.warnings.size(), 1);
  EXPECT_EQ(compiled.warnings[0].place.line, 8);
}

TEST(Compile, OptimisedBuildDoesWhatACardsCompilerDoes) {
  const Compiled compiled = compile(cuda(R"(
    __global__ void k(float* __restrict__ out, const float* __restrict__ in, int n) {
      __shared__ float tile[8][8];
      float sum = 0, sums[8][8] = {};
      for (int i = 0; i < n; ++i) sum += in[i] * sum + 1;
      tile[threadIdx.y][threadIdx.x] = sum;
      __syncthreads();
      for (int i = 0; i < 8; ++i) for (int j = 0; j < 8; ++j) sums[i][j] += tile[threadIdx.y][i] * j;
      for (int i = 0; i < 64; ++i) sum += sums[i / 8][i % 8];
      out[threadIdx.x] = sqrtf(fabsf(sum));
    })"),
                                    Build::Optimised);
  const std::string accesses = accesses_in(compiled);
  EXPECT_EQ(count_of(accesses, "ld.global.nc.f32@5"), 21) << "loops of sixteen, of four and of one";
  EXPECT_EQ(count_of(accesses, "ld.shared.v4.f32@8"), 2);
  for (const char* absent : {".local", "call", "volatile"})
    EXPECT_FALSE(contains(compiled.ptx, absent)) << absent;
  for (const char* present : {"fma.rn.f32", "sqrt.rn.f32", "abs.f32"})
    EXPECT_TRUE(contains(compiled.ptx, present)) << present;
}

TEST(Compile, ReadsThreeMembersOfAnAlignedVectorInOneAccess) {
  const Compiled compiled =
      compile(cuda(R"(__global__ void k(float* out, float4* a, int4* b, float3* c, int i) {
    const float4 v = a[i];
    const int n = (b[i].x | b[i].y) * b[i].z;
    *out = v.x * v.y * v.z * n * c[i].x * c[i].y; })"),
              Build::Optimised);
  EXPECT_EQ(accesses_in(compiled),
            "ld.global.v4.f32@2 ld.global.v4.u32@3 ld.global.f32@4 ld.global.f32@4 st.global.f32@4 ");
}

TEST(Compile, DescribesKernelsVariablesAndStatics) {
  const Source source = cuda(R"(struct Node { char tag; float3 at; Node* next; };
    __constant__ short table[2][3];
    template <int N> __global__ void tiled(const Node* nodes, cudaTextureObject_t image, unsigned, double* out) {
      extern __shared__ float part[];
      const int lane = threadIdx.x % N;
      { float2 pair = {nodes[lane].at.y, part[lane]};
        out[lane] = pair.x * pair.y + table[1][lane]; }
    }
    template __global__ void tiled<16>(const Node*, cudaTextureObject_t, unsigned, double*);)");
  for (const Build build : {Build::Written, Build::Optimised, Build::Written}) {  // The last is a cache hit.
    const Compiled compiled = compile(source, build);
    const KernelSignature& kernel = compiled.kernels.at(0);
    EXPECT_EQ(kernel.name, "tiled<16>");
    EXPECT_EQ(kernel.line, 3);
    EXPECT_TRUE(contains(compiled.ptx, ".entry " + kernel.symbol + "("));
    std::string described;
    for (const Parameter& p : kernel.parameters)
      described += p.type->name + " " + p.name + (p.read_only ? " (read), " : ", ");
    EXPECT_EQ(described,
              "const Node* nodes (read), cudaTextureObject_t image, unsigned int arg2, double* out, ");
    EXPECT_EQ(kernel.parameters[1].type->kind, DataType::Kind::Texture);
    EXPECT_EQ(path_to(*kernel.parameters[0].type->element, 24 + 8), "[1].at.y");

    std::map<std::string, std::string> statics, places;
    for (const StaticVariable& variable : compiled.statics) statics[variable.name] = variable.type->name;
    EXPECT_EQ(statics, (decltype(statics){{"part", "float[]"}, {"table", "short[2][3]"}}));
    for (const std::string_view line : lines_of(compiled.ptx)) {
      if (!contains(line, "// VAR ") || line.ends_with('?')) continue;
      const SourceVariable& variable = compiled.variables.at(leading_number(after(line, "VAR ")));
      places[variable.name] = last_word(line);
      if (variable.name == "pair.x") {
        EXPECT_EQ(std::pair(variable.line, variable.last_line), std::pair(6, 7));
      }
    }
    EXPECT_TRUE(contains(compiled.ptx, "ld.global.f32 \t" + places["pair.x"] + ","));
    EXPECT_TRUE(contains(compiled.ptx, "and.b32  \t" + places["lane"] + ","));
    EXPECT_TRUE(contains(compiled.ptx, places["out"] + ", [" + kernel.symbol + "_param_3]"));
  }
}

TEST(Compile, AVariableKeepsItsValueWhenALoopCountsOnFromIt) {
  const Compiled compiled = compile(
      cuda("__global__ void k(int* out) { int start = out[0]; for (int i = start; i < 9; ++i) out[i] = 1; }"),
      Build::Written);
  ASSERT_EQ(compiled.variables.at(1).name, "start");
  const std::string place(before(after(compiled.ptx, "// VAR 1 "), "\n"));
  EXPECT_EQ(count_of(compiled.ptx, "\t" + place + ","), 1) << compiled.ptx;
}

TEST(Compile, AnAddressHeldAsANumberIsShownFromItsRegister) {
  const Compiled compiled = compile(
      cuda("__device__ int table[4];\n__global__ void k(long* out) { long at = (long)table; *out = at; }"),
      Build::Written);
  ASSERT_EQ(compiled.variables.at(1).name, "at");
  EXPECT_TRUE(contains(compiled.ptx, "// VAR 1 %rd")) << compiled.ptx;
}

TEST(Compile, AUsersMacroCannotBreakThePrelude) {
  const std::pair<Language, const char*> kernels[] = {
      {Language::Cuda, "__global__ void k(int* p)"},
      {Language::OpenCl, "kernel void k(global int* p)"},
      {Language::Metal, "kernel void k(device int* p [[buffer(0)]])"}};
  for (const auto& [language, head] : kernels) {
    const Source source{"/nowhere/k",
                        std::string(head) + " { *p = T * N + SUM(x, 2) + Mask; }",
                        language,
                        {"T=16", "N=1000", "x=4", "SUM(a,b)=(a+b)", "Mask"}};
    EXPECT_TRUE(contains(compile(source, Build::Optimised).ptx, "16007")) << head;
  }
}

TEST(Compile, MetalKernelsMayComeFromMacrosTemplatesAndFunctionConstants) {
  const Compiled compiled = compile({"k.metal",
                                     R"(
    constant int kStep [[function_constant(0)]];
    template <class T> [[kernel]] void add(uint i [[thread_position_in_grid]], device T* data, constant T& by,
                                           threadgroup T* part [[threadgroup(0)]]) { data[i] = by * kStep + part[i]; }
    #define INSTANCE(T) template [[host_name("add_" #T)]] kernel void add<T>(uint, device T*, constant T&, threadgroup T*);
    INSTANCE(int) INSTANCE(half))",
                                     Language::Metal,
                                     {"FUNCTION_CONSTANT_0=77"}},
                                    Build::Optimised);
  ASSERT_EQ(compiled.kernels.size(), 2);
  const std::vector<Parameter>& parameters = compiled.kernels[0].parameters;
  ASSERT_EQ(parameters.size(), 3);
  EXPECT_TRUE(parameters[1].by_reference);
  EXPECT_EQ(parameters[2].space, Space::Shared);
  EXPECT_TRUE(contains(compiled.ptx, ", 77"));
  EXPECT_TRUE(contains(accesses_in(compiled), "ld.const.u32@4 ld.shared.u32@4 st.global.u32@4"));
}

TEST(Compile, MetalTakesNoBreakSpacesAndNamesOutsideAscii) {
  const Source source{"k.metal", "kernel\u00a0void k(constant\u00a0int& größe [[buffer(0)]]) {}",
                      Language::Metal};
  EXPECT_EQ(compile(source, Build::Optimised).kernels.at(0).parameters.at(0).name, "größe");
}

}  // namespace
}  // namespace warpwalk
