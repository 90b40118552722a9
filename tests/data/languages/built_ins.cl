// OpenCL's built-in families, for one work-item. The results follow from the specification's definitions.
#include "checks.h"

#define SAME(a, ...) all((a) == __VA_ARGS__)
#define FAST(name, wanted, ...) NEAR(native_##name(__VA_ARGS__), wanted), NEAR(half_##name(__VA_ARGS__), wanted)

typedef struct { char tag; int parts[3]; } Bundle;
int spoil(Bundle copy, int at) { return copy.parts[at] += copy.tag; }
constant int primes[] = {2, 3, 5, 7};

CHECKS {
  const float4 v = (float4)(1, 2, 3, 4) + V(0.0f);
  const int4 n = (int4)(1, -2, 3, -4) + zero;
  EXPECT(SAME(v.wzyx, (float4)(4, 3, 2, 1)) && SAME(v.even, (float2)(1, 3)) && v.hi.s1 == 4 && primes[V(3)] == 7);
  *(global int4*)scratch = (int4)(1, 2, 3, 4), EXPECT(spoil(*(global Bundle*)scratch, V(2)) == 5 && scratch[3] == 4);

  NEAR(acospi(V(0.5f)), 1 / 3.0f), NEAR(asinpi(V(0.5f)), 1 / 6.0f), NEAR(atanpi(V(1.0f)), 0.25f), NEAR(atan2pi(V(1.0f), -1.0f), 0.75f);
  NEAR(tanpi(V(0.25f)), 1.0f), NEAR(pown(V(-2.0f), 3), -8.0f), NEAR(rootn(V(-27.0f), 3), -3.0f), NEAR(powr(V(4.0f), 0.5f), 2.0f);
  EXPECT(isnan(powr(V(-1.0f), 2.0f)) && isnan(rootn(V(-4.0f), 2)) && isnan(nan(V(1u))) && mad(V(2.0f), 3.0f, 4.0f) == 10);
  EXPECT(maxmag(V(-3.0f), 2.0f) == -3 && minmag(V(-3.0f), 2.0f) == 2 && SAME(ldexp(v, 1), v * 2) && sqrt(V(2.25)) == 1.5);
  float whole;
  int part;
  EXPECT(fract(V(-1.25f), &whole) == 0.75f && whole == -2 && fract(V(-1e-20f), &whole) == 0x1.fffffep-1f);
  EXPECT(modf(V(-1.25f), &whole) == -0.25f && whole == -1 && frexp(V(48.0f), &part) == 0.75f && part == 6);
  EXPECT(remquo(V(-7.5f), 2.0f, &part) == 0.5f && part == -4 && sincos(V(0.0f), &whole) == 0 && whole == 1);
  NEAR(lgamma_r(V(-0.5f), &part), 1.26551212f), EXPECT(part == -1);
  FAST(sin, 0.644217687f, V(0.7f)), FAST(cos, 0.764842187f, V(0.7f)), FAST(tan, 0.84228838f, V(0.7f));
  FAST(exp, 2.71828183f, V(1.0f)), FAST(exp2, 8.0f, V(3.0f)), FAST(exp10, 100.0f, V(2.0f)), FAST(powr, 8.0f, V(2.0f), 3.0f);
  FAST(log, 2.30258509f, V(10.0f)), FAST(log2, 3.0f, V(8.0f)), FAST(log10, 2.0f, V(100.0f));
  FAST(sqrt, 2.0f, V(4.0f)), FAST(rsqrt, 0.5f, V(4.0f)), FAST(recip, 0.25f, V(4.0f)), FAST(divide, 0.75f, V(3.0f), 4.0f);

  EXPECT(SAME(abs(n), (uint4)(1, 2, 3, 4)) && abs_diff(V(INT_MIN), INT_MAX) == UINT_MAX && SAME(clamp(n, -1, 2), (int4)(1, -1, 2, -1)));
  EXPECT(add_sat(V((char)100), (char)100) == 127 && add_sat(V((ushort)65000), (ushort)999) == 65535 && add_sat(V(LONG_MIN), -1l) == LONG_MIN);
  EXPECT(sub_sat(V((uchar)1), (uchar)2) == 0 && sub_sat(V(INT_MAX), -1) == INT_MAX && sub_sat(V(5l), 7l) == -2);
  EXPECT(mad_sat(V((char)-16), (char)16, (char)100) == -128 && mad_sat(V((short)200), (short)200, (short)-9000) == 31000 && mad_sat(V(1u << 31), 2u, 0u) == UINT_MAX);
  EXPECT(mad_sat(V(3l), -5l, 0l) == -15 && mad_sat(V(1l << 62), 2l, -1l) == LONG_MAX && mad_sat(V(1l << 62), -4l, 1l) == LONG_MIN && mad_sat(V(1ul), ULONG_MAX, 1ul) == ULONG_MAX);
  EXPECT(hadd(V(INT_MAX), INT_MAX) == INT_MAX && rhadd(V(-3), 0) == -1 && mul24(V(-3), 5) == -15 && mad24(V(3u), 5u, 1u) == 16);
  EXPECT(mul_hi(V((char)-128), (char)2) == -1 && mul_hi(V((ushort)65535), (ushort)65535) == 65534 && mul_hi(V(1ul << 63), 6ul) == 3 && mad_hi(V(1 << 30), 8, 1) == 3);
  EXPECT(clz(V((short)1)) == 15 && clz(V(0l)) == 64 && popcount(V((char)-1)) == 8 && upsample(V((char)-1), (uchar)2) == -254);
  EXPECT(rotate(V((uchar)0x81), (uchar)9) == 3 && rotate(V(0xa0000005u), 4u) == 90 && rotate(V(1l), -1l) == LONG_MIN);

  NEAR(degrees(V(M_PI_F)), 180.0f), NEAR(radians(V(90.0f)), M_PI_2_F), NEAR(smoothstep(0.0f, 4.0f, V(1.0f)), 0.15625f);
  EXPECT(SAME(mix(v, v * 3, 0.5f), v * 2) && SAME(step(3.0f, v), (float4)(0, 0, 1, 1)) && SAME(sign(v - 2), (float4)(-1, 0, 1, 1)));
  EXPECT(dot(v, v) == 30 && SAME(cross(v, v.zxyw), (float4)(1, 7, -5, 0)) && SAME(cross(v.xyz, v.zxy), (float3)(1, 7, -5)));
  NEAR(length(v.zw * 1e30f), 5e30f), NEAR(distance(v.zw, -v.zw), 10.0f), NEAR(normalize(v.zw * 1e30f).y, 0.8f);
  NEAR(fast_length(v.zw), 5.0f), NEAR(fast_distance(v.zw, -v.zw), 10.0f), NEAR(fast_normalize(v.zw).x, 0.6f);

  const float2 odd = (float2)(NAN, 1) + V(0.0f), one = 1;
  EXPECT(isequal(odd.y, 1.0f) == 1 && SAME(isequal(odd, one), (int2)(0, -1)) && SAME(isnotequal(odd, one), (int2)(-1, 0)));
  EXPECT(isgreater(v.y, v.x) && isgreaterequal(v.x, v.x) && isless(v.x, v.y) && islessequal(v.x, v.x) && !islessgreater(odd.x, v.x));
  EXPECT(SAME(isordered(odd, one), (int2)(0, -1)) && isunordered(odd.x, v.x) && SAME(isnan(convert_double2(odd)), (long2)(-1, 0)));
  EXPECT(any(n) && !all(n) && !any(V(1)) && bitselect(V(0xff00), 0x0ff0, 0x3c3c) == 0xcf30 && bitselect(v.x, -2.0f, -0.0f) == -1);
  EXPECT(select(1, 2, V(1)) == 2 && SAME(select(v, -v, n), (float4)(1, -2, 3, -4)));
  EXPECT(SAME(shuffle(v, (uint2)(7, V(0))), (float2)(4, 1)) && SAME(shuffle2(v, -v, (uint2)(V(5), 2)), (float2)(-2, 3)));

  EXPECT(SAME(convert_int4(v * -0.75f), (int4)(0, -1, -2, -3)) && convert_int_rte(V(2.5f)) == 2 && convert_int_rtp(V(2.1f)) == 3 && convert_long_rtn(V(-2.1)) == -3);
  EXPECT(SAME(convert_uchar4_sat(n * 100), (uchar4)(100, 0, 255, 0)) && convert_char(V(257)) == 1 && convert_int_sat(V(~0ul)) == INT_MAX);
  EXPECT(convert_short_sat_rte(V(1e9f)) == 32767 && convert_uint_sat(V(-1.0f)) == 0 && convert_int_sat(odd.x) == 0);
  EXPECT(convert_float_rtz(V(16777219)) == 16777218 && convert_float_rtp(V(16777217ul)) == 16777218 && convert_float_rtn(V(-1 - 1e-12)) == -0x1.000002p0f);
  EXPECT(as_uint(v.x) == 0x3f800000 && SAME(as_uchar4(V(0x04030201)), (uchar4)(1, 2, 3, 4)) && sqrt((half)v.w) == 2);

  vstore3(n.xyz, 1, scratch), EXPECT(SAME(vload4(0, scratch + 2), (int4)(3, 1, -2, 3)) && vload16(0, scratch).s5 == 3);
  EXPECT(vload16(0, (global char*)scratch + 1).sf == -2);
  global half* halves = (global half*)(scratch + 8);
  vstore_half(V(2051.0f), 0, halves), vstore_half_rtz(V(2051.0f), 1, halves), EXPECT(SAME(vload_half2(0, halves), (float2)(2052, 2050)));
  vstorea_half3(v.xyz, 1, halves), EXPECT(vload_half(4, halves) == 1 && vloada_half3(1, halves).z == 3 && vload_half3(1, halves).z == 2);

  global int* p = scratch;
  EXPECT(atomic_add(p, 4) == 1 && atomic_sub(p, 7) == 5 && atomic_inc(p) == -2 && atomic_dec(p) == -1 && atomic_max(p, 9) == -2 && atomic_min(p, 7) == 9);
  EXPECT(atomic_and(p, 5) == 7 && atomic_or(p, 8) == 5 && atomic_xor(p, 1) == 13 && atomic_cmpxchg(p, 12, 0) == 12 && atomic_xchg((global float*)p, 1.0f) == 0);
  local long wide;
  wide = 0, mem_fence(CLK_LOCAL_MEM_FENCE), write_mem_fence(CLK_LOCAL_MEM_FENCE), read_mem_fence(CLK_LOCAL_MEM_FENCE);
  EXPECT(atom_add(&wide, 1l << 40) == 0 && atom_min(&wide, -1l) == 1l << 40 && atom_xchg(&wide, 3l) == -1 && wide == 3);
}
