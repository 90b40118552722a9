// Textures and images in each language.
#include <gtest/gtest.h>

#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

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
