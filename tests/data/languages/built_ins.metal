// Metal's vectors, matrices, halves and functions, for one thread.
#include "checks.h"

#define SAME(a, ...) all((a) == __VA_ARGS__)

constant float3 kWeights = float3(1, 2, 3);
constant int kPrimes[] = {2, 3, 5, 7};
struct Vertex { float4 position [[position]]; };
vertex Vertex unused(uint id [[vertex_id]]) { return {}; }
static void twice(thread float2& v, device int* out) { v *= 2, *out = v.x; }

CHECKS {
  float4 v(V(1.0f), 2, 3, 4);
  const int4 n = int4(V(1), -2, 3, -4);
  EXPECT(sizeof(float3) == 16 && sizeof(packed_float3) == 12 && alignof(half4) == 8 && sizeof(0.1) == 4 && sizeof(0.1h) == 2);
  EXPECT(SAME(v.wzyx, float4(4, 3, 2, 1)) && SAME(v.rgb, kWeights) && v.a == 4 && v[V(2)] == 3 && kPrimes[V(3)] == 7);
  EXPECT(SAME(float4(v.xy, 0, v.w), float4(1, 2, 0, 4)) && SAME(float4(9, v.xyz), float4(9, 1, 2, 3)) && SAME(float2(v.z), float2(3, 3)));
  EXPECT(SAME(float4(n), float4(1, -2, 3, -4)) && SAME((int4)v, int4(1, 2, 3, 4)) && SAME(static_cast<uint2>(v.xy), uint2(1, 2)));
  EXPECT(SAME(float4(v > 2), float4(0, 0, 1, 1)) && SAME(int4(!(n < 0) && v != 1), int4(0, 0, 1, 0)) && any(n < 0) && !all(n < 0));
  EXPECT(SAME(-v * 2 + 1 / v.yyww, float4(-1.5, -3.5, -5.75, -7.75)) && SAME((n % 3 << 1) ^ 1, int4(3, -3, 1, -1)) && SAME(~n >> uint4(1), int4(-1, 0, -2, 1)));
  float4 w = v;
  w.zx = w.xy, w.yw += 10, w.r -= 1, EXPECT(SAME(w, float4(1, 12, 1, 14)));
  int2 steps = n.xy;
  EXPECT(SAME(steps++, n.xy) && SAME(--steps, n.xy));
  float2 pair = {v.x, 2};
  twice(pair, scratch), EXPECT(pair.y == 4 && scratch[0] == 2);
  ((device packed_float3*)scratch)[1] = v.xyz, EXPECT(as_type<float>(scratch[5]) == 3 && SAME(as_type<uchar4>(V(0x04030201)), uchar4(v)));
  EXPECT(half(V(2049.0f)) == 2048 && SAME(sqrt(half2(v.xw)) * 0.5h, half2(0.5, 1)) && nextafter(half(v.x), 2.0h) == 1.0009765625f);

  EXPECT(SAME(select(v, -v, n < 0), float4(n)) && select(1, 2, v.x > 0) == 2 && SAME(clamp(v, 2, 3), float4(2, 2, 3, 3)) && saturate(v.y) == 1);
  EXPECT(SAME(mix(v, 3 * v, 0.5), 2 * v) && SAME(step(3, v), float4(0, 0, 1, 1)) && sign(-v.y) == -1 && fract(V(-1.25f)) == 0.75f);
  EXPECT(min3(n.x, n.y, n.z) == -2 && max3(n.x, n.y, n.z) == 3 && median3(v.z, v.x, v.y) == 2 && SAME(abs(n), int4(v)) && absdiff(n.y, n.z) == 5);
  NEAR(smoothstep(0, 4, v.x), 0.15625f), NEAR(fast::exp(v.x), M_E_F), NEAR(precise::powr(v.w, 0.5), 2.0f), NEAR(divide(v.x, 4), 0.25f), NEAR(tanpi(v.x / 4), 1.0f);
  float second;
  int exponent;
  EXPECT(modf(V(-1.25f), second) == -0.25f && second == -1 && frexp(V(48.0f), exponent) == 0.75f && exponent == 6 && sincos(V(0.0f), second) == 0 && second == 1);
  EXPECT(addsat(V(INT_MAX), 1) == INT_MAX && subsat(V(1u), 2u) == 0 && madsat(V(1 << 30), 4, 0) == INT_MAX && mulhi(V(1 << 30), 8) == 2 && madhi(V(1 << 30), 8, 1) == 3);
  EXPECT(clz(V(1u)) == 31 && ctz(V(8u)) == 3 && popcount(V(255u)) == 8 && reverse_bits(V(1u)) == 1u << 31 && rotate(V(0x80000001u), 1u) == 3);
  EXPECT(extract_bits(V(0xabcdu), 4, 8) == 0xbc && extract_bits(V(0xf0), 4, 4) == -1 && insert_bits(V(0xffffu), 0u, 4, 8) == 0xf00f && hadd(n.x, n.z) == 2 && rhadd(n.x, 2) == 2);
  EXPECT(dot(v, v) == 30 && SAME(cross(v.xyz, v.zxy), float3(1, 7, -5)) && length_squared(v.zw) == 25 && distance_squared(v.xy, v.zw) == 8);
  NEAR(length(v.zw), 5.0f), NEAR(distance(v.zw, -v.zw), 10.0f), NEAR(normalize(v.zw).x, 0.6f), NEAR(refract(float2(0.6, -0.8), float2(0, v.x), 0.5).x, 0.3f);
  EXPECT(SAME(reflect(v.xy, float2(0, 1)), float2(1, -2)) && SAME(faceforward(v.xy, v.xy, v.xy), -v.xy));
  EXPECT(pack_float_to_unorm4x8(float4(v.x, 0, 2, 0.2)) == 0x33ff00ff && unpack_unorm4x8_to_float(V(0xff00u)).y == 1);
  EXPECT(pack_float_to_snorm4x8(float4(-v.x, 1, 0, 0)) == 0x7f81 && unpack_snorm4x8_to_float(V(0x80u)).x == -1);
  EXPECT(pack_float_to_unorm2x16(float2(0, v.x)) == 0xffff0000 && unpack_snorm2x16_to_float(pack_float_to_snorm2x16(-v.xy)).y == -1 && unpack_unorm2x16_to_float(V(0xffffu)).x == 1);
  EXPECT(numeric_limits<int>::min() == INT_MIN && numeric_limits<half>::max() == 65504 && numeric_limits<float>::lowest() == -FLT_MAX);
  const array<int, 2> both = {n.x, n.y};
  EXPECT(both[V(1)] == -2 && both.size() == 2);

  const float2x2 m(v.xy, v.zw), identity(1);
  EXPECT(SAME(m * v.xy, float2(7, 10)) && SAME(v.xy * m, float2(5, 11)) && SAME((m * m)[1], float2(15, 22)) && transpose(m)[0][1] == 3);
  EXPECT((2 * m + identity - m)[1][1] == 5 && determinant(m) == -2 && determinant(float3x3(2, 0, v.x, 1, 3, 2, 1, 1, 4)) == 18 && determinant(float4x4(v.y)) == 16);
  EXPECT(SAME(float3x2(v.xy, v.zw, v.xx) * v.xyz, float2(10, 13)) && half2x2(m)[1].x == 3);

  device atomic_int* a = (device atomic_int*)scratch;
  const auto relaxed = memory_order_relaxed;
  atomic_store_explicit(a, 1, relaxed), EXPECT(atomic_fetch_add_explicit(a, 4, relaxed) == 1 && atomic_fetch_sub_explicit(a, 7, relaxed) == 5);
  EXPECT(atomic_fetch_max_explicit(a, 9, relaxed) == -2 && atomic_fetch_min_explicit(a, 7, relaxed) == 9 && atomic_fetch_and_explicit(a, 5, relaxed) == 7);
  EXPECT(atomic_fetch_xor_explicit(a, 1, relaxed) == 5 && atomic_exchange_explicit(a, 3, relaxed) == 4 && atomic_load_explicit(a, relaxed) == 3);
  int expected = 2;
  EXPECT(!atomic_compare_exchange_weak_explicit(a, &expected, 0, relaxed, relaxed) && atomic_compare_exchange_weak_explicit(a, &expected, 0, relaxed, relaxed));
  EXPECT(atomic_fetch_add_explicit((device atomic_float*)a, 1.5, relaxed) == 0 && as_type<float>(scratch[0]) == 1.5);
  EXPECT(mul24(V(-3), 5) == -15 && mad24(V(3u), 5u, 1u) == 16);
  EXPECT(numeric_limits<half>::epsilon() == 0x1p-10f && isinf(numeric_limits<float>::infinity()) && isnan(numeric_limits<float>::quiet_NaN()));
}
