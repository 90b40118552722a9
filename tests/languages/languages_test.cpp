// Kernels in each language, run against results that are known without Warpwalk.
#include <gtest/gtest.h>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

const std::string kFolder = "tests/data/languages/";

struct CheckedFile {
  std::string name, file, language;
  int threads = 1;
  std::string preset = "h100";
};
void PrintTo(const CheckedFile& checked, std::ostream* out) { *out << checked.name; }

class SelfChecking : public testing::TestWithParam<CheckedFile> {};

// See checks.h in the data folder.
TEST_P(SelfChecking, EveryCheckRunsAndHoldsInBothBuilds) {
  const CheckedFile& checked = GetParam();
  const std::string text = read_text_file(kFolder + checked.file);
  const std::string scene = "source: " + kFolder + checked.file + "\nlanguage: " + checked.language +
                            "\ngrid: 1\nblock: " + std::to_string(checked.threads) +
                            "\nargs: {lines: {count: 256}, scratch: {count: 256}, zero: 0}";
  for (const bool as_written : {false, true}) {
    const test::Result result = test::run_yaml(scene, {.preset = checked.preset, .check = as_written});
    EXPECT_EQ(result.found(), "");
    const std::vector<double> marks = result.numbers("lines");
    for (std::size_t number = 1; const std::string_view line : lines_of(text)) {
      const bool is_check = !line.starts_with('#') && (contains(line, "EXPECT(") || contains(line, "NEAR(") ||
                                                       contains(line, "WITHIN(") || contains(line, "FAST("));
      EXPECT_EQ(marks.at(number), is_check ? 1 : 0)
          << (as_written ? "written, " : "optimised, ") << number << ":" << line;
      ++number;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Languages, SelfChecking,
                         testing::Values(CheckedFile{"CudaMath", "shared_math.txt", "cuda", 1, "m1"},
                                         CheckedFile{"CudaIntrinsics", "intrinsics.cu", "cuda"},
                                         CheckedFile{"CudaProgram", "program.cu", "cuda"},
                                         CheckedFile{"CudaWarps32", "warps.cu", "cuda", 128},
                                         CheckedFile{"CudaMatrices", "matrices.cu", "cuda", 128},
                                         CheckedFile{"HipWarps64", "warps.cu", "hip", 128, "mi300x"},
                                         CheckedFile{"HipProgram", "hip.hip", "hip", 128, "mi300x"},
                                         CheckedFile{"OpenClMath", "shared_math.txt", "opencl", 1, "m1"},
                                         CheckedFile{"OpenClBuiltIns", "built_ins.cl", "opencl"},
                                         CheckedFile{"OpenClGroups32", "groups.cl", "opencl", 128},
                                         CheckedFile{"OpenClGroups64", "groups.cl", "opencl", 128, "mi300x"},
                                         CheckedFile{"MetalMath", "shared_math.txt", "metal", 1, "m1"},
                                         CheckedFile{"MetalBuiltIns", "built_ins.metal", "metal", 1, "m1"},
                                         CheckedFile{"MetalGroups32", "groups.metal", "metal", 128, "m1"},
                                         CheckedFile{"MetalGroups64", "groups.metal", "metal", 128,
                                                     "mi300x"}),
                         testing::PrintToStringParamName());

TEST(Languages, OneTiledTransposeGivesEqualBuffersAndCountsInAllFour) {
  std::vector<double> transposed;
  for (int row = 0; row < 64; ++row)
    for (int column = 0; column < 64; ++column) transposed.push_back(column * 64 + row);
  for (const char* extension : {"cu", "hip", "cl", "metal"})
    for (const Build build : {Build::Optimised, Build::Written}) {
      SCOPED_TRACE(extension);
      const test::Result result = test::run_yaml("source: " + kFolder + "transpose." + extension +
                                                     "\ngrid: [2, 2]\nblock: [32, 8]\nargs: {out: {count: "
                                                     "4096}, in: {count: 4096, fill: iota}, n: 64}",
                                                 {.build = build});
      EXPECT_EQ(result.numbers("out"), transposed);
      // 128 rows of a tile, each 4 sectors long and free of bank conflicts.
      for (const Counter counter :
           {Counter::GlobalLoadRequests, Counter::GlobalStoreRequests, Counter::SharedLoadRequests,
            Counter::SharedLoadPasses, Counter::SharedStoreRequests, Counter::SharedStorePasses})
        EXPECT_EQ(result.count(counter), 128);
      EXPECT_EQ(result.count(Counter::GlobalLoadTransactions), 512);
      EXPECT_EQ(result.count(Counter::GlobalStoreTransactions), 512);
      EXPECT_EQ(result.count(Counter::LocalLoadRequests), 0);
    }
}

// The texture holds 0 1 2 3 in its first row and 4 5 6 7 in its second.
TEST(Languages, ReadAndWriteImagesThroughSamplers) {
  const std::pair<const char*, const char*> kernels[] = {{"opencl", R"(
        constant sampler_t blend = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_NORMALIZED_COORDS_FALSE;
        kernel void k(global float* out, read_only image2d_t in, write_only image2d_t copy, sampler_t wrap) {
          out[0] = read_imagef(in, (int2)(2, 1)).x;
          out[1] = read_imagef(in, blend, (float2)(1, 1)).x;
          out[2] = read_imagef(in, wrap, (float2)(1.3f, 0.2f)).x;
          out[3] = 10 * get_image_dim(in).x + get_image_height(in);
          write_imagef(copy, (int2)(1, 0), (float4)9);
        })"},
                                                         {"metal", R"(
        using namespace metal;
        constexpr sampler blend(coord::pixel, filter::linear);
        kernel void k(device float* out, texture2d<float> in [[texture(0)]],
                      texture2d<half, access::write> copy [[texture(1)]], sampler wrap [[sampler(0)]]) {
          out[0] = in.read(uint2(2, 1)).r;
          out[1] = in.sample(blend, 1).r;
          out[2] = in.sample(wrap, float2(1.3, 0.2)).r;
          out[3] = 10 * in.get_width() + in.get_height();
          copy.write(9, ushort2(1, 0));
        })"}};
  for (const auto& [language, code] : kernels) {
    const test::Result result = test::run_code(language, code, R"(
grid: 1
block: 1
args:
  out: {count: 4}
  in: {type: f32, texture: [4, 2], fill: iota}
  copy: {type: f32, texture: [2, 1]}
  wrap: {sampler: nearest, edge: wrap, normalised: true})");
    EXPECT_EQ(result.numbers("out"), (std::vector<double>{6, 2.5, 1, 42})) << language;
    EXPECT_EQ(result.numbers("copy"), (std::vector<double>{0, 9})) << language;
  }
}

TEST(Languages, TakeSharedAndConstantArgumentsAndFindTheirMistakesByLine) {
  const std::pair<const char*, const char*> kernels[] = {
      {"opencl",
       "kernel void k(global int* out, local int* part, constant int* table) { int t = get_local_id(0);\n"
       "  part[t] = table[t];\n"
       "  barrier(CLK_LOCAL_MEM_FENCE);\n"
       "  out[t] = part[t + 1]; }"},
      {"metal",
       "kernel void k(device int* out, threadgroup int* part [[threadgroup(0)]], constant int* table,\n"
       "              uint t [[thread_position_in_grid]]) { part[t] = table[t];\n"
       "  metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);\n"
       "  out[t] = part[t + 1]; }"}};
  for (const auto& [language, code] : kernels) {
    const test::Result result = test::run_code(
        language, code,
        "grid: 1\nblock: 4\nargs: {out: {count: 4}, part: {count: 4}, table: {count: 4, fill: iota}}",
        {.check = true});
    EXPECT_EQ(result.found(), "out_of_bounds 4") << language;
    EXPECT_EQ(result.numbers("out")[2], 3) << language;
    EXPECT_EQ(result.count(Counter::ConstantRequests), 1) << language;
  }
}

// The constants are those of OpenCL's header.
TEST(Languages, OpenClImagesHoldWholeNumbersAndSayWhatTheirChannelsAre) {
  const test::Result result = test::run_code("opencl", R"(
    kernel void k(global int* out, read_only image2d_t a, read_only image2d_t b, read_only image2d_t c,
                  write_only image2d_t d, write_only image2d_t e) {
      write_imagei(d, (int2)0, read_imagei(a, (int2)(1, 0)) * 100);
      write_imageui(e, (int2)0, read_imageui(b, (int2)0));
      out[0] = get_image_width(a);
      out[1] = get_image_channel_order(a) == CLK_R && get_image_channel_data_type(a) == CLK_SIGNED_INT16;
      out[2] = get_image_channel_order(b) == CLK_RG && get_image_channel_data_type(b) == CLK_UNSIGNED_INT32;
      out[3] = get_image_channel_order(c) == CLK_RGBA && get_image_channel_data_type(c) == CLK_UNORM_INT8;
    })",
                                             R"(
grid: 1
block: 1
args:
  out: {count: 4}
  a: {type: i16, texture: [2, 1], fill: [1, -2]}
  b: {type: u32, texture: [1, 1], channels: 2, fill: [7, 300]}
  c: {type: u8, texture: [1, 1], channels: 4, normalised_values: true}
  d: {type: i8, texture: [1, 1]}
  e: {type: u8, texture: [1, 1], channels: 2})");
  EXPECT_EQ(result.numbers("out"), (std::vector<double>{2, 1, 1, 1}));
  EXPECT_EQ(result.numbers("d"), std::vector<double>{-128});
  EXPECT_EQ(result.numbers("e"), (std::vector<double>{7, 255}));
}

TEST(Languages, OpenClTakesAnOffsetAndDimensionsFromDefines) {
  const std::string code = R"(kernel void k(global int* out) {
    out[get_local_id(0)] = 1000 * get_work_dim() + 100 * get_global_offset(1) + 10 * get_global_id(1) + get_global_id(0); })",
                    launch = "grid: 1\nblock: 2\nargs: {out: {count: 2}}\ndefines: ";
  EXPECT_EQ(test::run_code("opencl", code, launch + "['CL_GLOBAL_OFFSET=5,3', CL_WORK_DIM=2]").numbers("out"),
            (std::vector<double>{2335, 2336}));
  EXPECT_TRUE(
      contains(test::refusal_of([&] { test::run_code("opencl", code, launch + "[CL_GLOBAL_OFFSET=x]"); }),
               "whole numbers"));
}

TEST(Languages, MetalHasWideAtomicsWhereTheChipDoes) {
  const test::Result result =
      test::run_code("metal", R"(
    using namespace metal;
    kernel void k(device atomic_ulong* out, uint t [[thread_position_in_grid]]) {
      atomic_max_explicit(out, ulong(t) << 32, memory_order_relaxed);
      atomic_min_explicit(out + 1, ulong(t + 2) << 32, memory_order_relaxed);
    })",
                     "grid: 1\nblock: 4\nargs: {out: {type: u32, count: 4, fill: [0, 0, 0, 9]}}");
  EXPECT_EQ(result.numbers("out"), (std::vector<double>{0, 3, 0, 2}));
}

TEST(Languages, AKernelsNameMakesAnInstanceOfATemplateThatHasNone) {
  const std::string code = "template <class T, unsigned N> __global__ void fill(T* out) { *out = N; }",
                    launch = "grid: 1\nblock: 1\nargs: {out: {count: 1}}\nkernel: ";
  EXPECT_EQ(test::run_code("cuda", code, launch + "fill<float, 7>").numbers("out"), std::vector<double>{7});
  EXPECT_TRUE(contains(test::refusal_of([&] { test::run_code("cuda", code, launch + "fill<flot, 7>"); }),
                       "cannot make the instance `fill<flot, 7>`"));
}

TEST(Languages, MistakesThatACompilerWouldHideStillShow) {
  const std::pair<const char*, const char*> cases[] = {
      {"int* p = nullptr; *p = 1;", "out_of_bounds 2"},
      {"__trap();", "trap 2"},
      {"int* p; *p = 1;", "out_of_bounds 2"},
      {"float big[2000] = {}; out[0] = big[by.at[1]]; big[2000] = 1;", "out_of_bounds 2"},
      {"int a[2]; out[0] = a[1];", "uninitialized 2"},
      {"by.at[out[0]] = 5; out[1] = by.at[0];", ""},
  };
  for (const auto& [body, found] : cases) {
    const std::string code =
        std::string("struct S { int at[2]; }; __global__ void k(int* out, S by) {\n") + body + "\n}";
    EXPECT_EQ(test::run_code("cuda", code, "grid: 1\nblock: 1\nargs: {out: {count: 2}, by: [0, 1]}",
                             {.check = true})
                  .found(),
              found)
        << body;
  }
}

TEST(Languages, OpenClPrintsVectors) {
  const test::Result result = test::run_code(
      "opencl",
      R"(kernel void k(int n) { printf("%s %d%% %.1v2hlf %#v2hhx %v2ld\n", "at", n, (float2)(n, 0.5f), (uchar2)(250, n), (long2)(-n, 1l << 40)); })",
      "grid: 1\nblock: 1\nargs: {n: 3}");
  EXPECT_EQ(result.output, "at 3% 3.0,0.5 0xfa,0x3 -3,1099511627776\n");
}

TEST(Languages, CudaReadsTexturesOfAnyChannelType) {
  const test::Result result = test::run_code("cuda", R"(
    __global__ void k(float* out, cudaTextureObject_t line, cudaTextureObject_t picture) {
      out[0] = tex1Dfetch<int>(line, 2);
      out[1] = tex1D<int>(line, 3.5f);
      out[2] = tex2D<uchar4>(picture, 1.5f, 1.5f).z;
    })",
                                             R"(
grid: 1
block: 1
args:
  out: {count: 3}
  line: {type: i32, texture: 4, fill: [0, -1, -2, -3]}
  picture: {type: u8, texture: [2, 2], channels: 4, fill: iota})");
  EXPECT_EQ(result.numbers("out"), (std::vector<double>{-2, -3, 14}));
}

}  // namespace
}  // namespace warpwalk
