// CUDA's own math and intrinsics, for one thread.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "checks.h"

// In the order nearest, zero, up, down.
#define ROUNDS(name, n, z, u, d, ...) \
  (name##_rn(__VA_ARGS__) == n && name##_rz(__VA_ARGS__) == z && name##_ru(__VA_ARGS__) == u && name##_rd(__VA_ARGS__) == d)

CHECKS {
  WITHIN(sin(V(0.7)), 0.644217687237691, 1e-15);
  EXPECT(sizeof(sqrt(2)) == 8 && sizeof(pow(2.0f, 2)) == 8 && pow(V(2), 10) == 1024);
  NEAR(erfinvf(V(0.5f)), 0.476936276f), NEAR(erfcinvf(V(0.5f)), 0.476936276f), NEAR(erfcxf(V(1.0f)), 0.427583576f);
  NEAR(normcdff(V(1.0f)), 0.841344746f), NEAR(normcdfinvf(V(0.975f)), 1.95996398f), NEAR(rcbrtf(V(8.0f)), 0.5f);
  NEAR(j0f(V(1.0f)), 0.765197687f), NEAR(j1f(V(1.0f)), 0.440050586f), NEAR(y0f(V(1.0f)), 0.0882569642f), NEAR(y1f(V(1.0f)), -0.781212821f);
  NEAR(rhypotf(V(3.0f), 4), 0.2f), NEAR(norm3df(V(2.0f), 3, 6), 7.0f), NEAR(rnorm3df(V(1.0f), 2, 2), 1 / 3.0f), NEAR(norm4df(V(1.0f), 1, 1, 1), 2.0f);
  float s, c;
  int e;
  EXPECT(frexpf(V(48.0f), &e) == 0.75f && e == 6 && modff(V(-2.25f), &s) == -0.25f && s == -2 && scalbnf(V(1.0f), 3) == 8);
  sincosf(V(0.7f), &s, &c), NEAR(s, 0.644217687f), NEAR(c, 0.764842187f);
  sincospif(V(0.5f), &s, &c), EXPECT(s == 1 && c == 0);
  EXPECT(lrintf(V(2.5f)) == 2 && lroundf(V(2.5f)) == 3 && llrint(V(3.5)) == 4 && llround(V(-2.5)) == -3 && nearbyintf(V(0.5f)) == 0);
  EXPECT(isnan(nanf("")) && isnan(nan("")) && labs(V(-4l)) == 4 && llabs(V(-4ll)) == 4);
  EXPECT(umin(V(1), -1) == 1 && umax(V(1), 2) == 2 && llmin(V(1), -1) == -1 && llmax(V(1), -1) == 1 && ullmin(V(1), 2) == 1 && ullmax(V(1), 2) == 2);
  __sincosf(V(0.7f), &s, &c), NEAR(s, 0.644217687f), NEAR(c, 0.764842187f), NEAR(__tanf(V(0.7f)), 0.84228838f);
  NEAR(__expf(V(1.0f)), 2.71828183f), NEAR(__exp10f(V(2.0f)), 100.0f), NEAR(__powf(V(2.0f), 3), 8.0f);
  NEAR(__logf(V(10.0f)), 2.30258509f), NEAR(__log2f(V(8.0f)), 3.0f), NEAR(__log10f(V(100.0f)), 2.0f);
  NEAR(__fdividef(V(1.0f), 4), 0.25f), NEAR(fdividef(V(1.0f), 4), 0.25f), NEAR(__frsqrt_rn(V(4.0f)), 0.5f), NEAR(__saturatef(V(3.0f)), 1.0f);

  const float above = 0x1.000002p0f, third = 0x1.555554p-2f, over_third = 0x1.555556p-2f;
  EXPECT(ROUNDS(__fadd, 1, 1, above, 1, V(1.0f), 1e-9f) && ROUNDS(__fsub, -1, -1, -1, -above, V(-1.0f), 1e-9f));
  EXPECT(ROUNDS(__fmul, 0x1.000004p0f, 0x1.000004p0f, 0x1.000006p0f, 0x1.000004p0f, V(above), above));
  EXPECT(ROUNDS(__fdiv, over_third, third, over_third, third, V(1.0f), 3) && ROUNDS(__frcp, over_third, third, over_third, third, V(3.0f)));
  EXPECT(ROUNDS(__fsqrt, 1, 1, above, 1, V(above)) && ROUNDS(__fmaf, 1, 1, above, 1, V(1e-9f), 1, 1));
  const double next = 1 + 0x1p-52, fine_third = 0x1.5555555555555p-2;
  EXPECT(ROUNDS(__dadd, 1, 1, next, 1, V(1.0), 1e-30) && ROUNDS(__dsub, -1, -1, -1, -next, V(-1.0), 1e-30));
  EXPECT(ROUNDS(__dmul, 1 + 0x2p-52, 1 + 0x2p-52, 1 + 0x3p-52, 1 + 0x2p-52, V(next), next));
  EXPECT(ROUNDS(__ddiv, fine_third, fine_third, fine_third + 0x1p-54, fine_third, V(1.0), 3));
  EXPECT(ROUNDS(__drcp, fine_third, fine_third, fine_third + 0x1p-54, fine_third, V(3.0)));
  EXPECT(ROUNDS(__dsqrt, 1, 1, next, 1, V(next)) && ROUNDS(__fma, 1, 1, next, 1, V(1e-30), 1, 1));
  EXPECT(ROUNDS(__float2int, -2, -1, -1, -2, V(-1.5f)) && ROUNDS(__float2uint, 2, 2, 3, 2, V(2.5f)));
  EXPECT(ROUNDS(__float2ll, -2, -1, -1, -2, V(-1.5f)) && ROUNDS(__float2ull, 2, 2, 3, 2, V(2.5f)));
  EXPECT(ROUNDS(__double2int, -2, -1, -1, -2, V(-1.5)) && ROUNDS(__double2uint, 2, 2, 3, 2, V(2.5)));
  EXPECT(ROUNDS(__double2ll, -2, -1, -1, -2, V(-1.5)) && ROUNDS(__double2ull, 2, 2, 3, 2, V(2.5)));
  EXPECT(ROUNDS(__int2float, -16777220.f, -16777218.f, -16777218.f, -16777220.f, V(-16777219)));
  EXPECT(ROUNDS(__uint2float, 0x1p32f, 0x1.fffffep31f, 0x1p32f, 0x1.fffffep31f, V(~0u)));
  EXPECT(ROUNDS(__ll2float, -16777220.f, -16777218.f, -16777218.f, -16777220.f, V(-16777219)));
  EXPECT(ROUNDS(__ull2float, 0x1p64f, 0x1.fffffep63f, 0x1p64f, 0x1.fffffep63f, V(~0ull)));
  EXPECT(ROUNDS(__ll2double, 0x1p53, 0x1p53, 0x1p53 + 2, 0x1p53, V((1ll << 53) + 1)) && __int2double_rn(V(-3)) == -3);
  EXPECT(ROUNDS(__ull2double, 0x1p53, 0x1p53, 0x1p53 + 2, 0x1p53, V((1ull << 53) + 1)) && __uint2double_rn(V(3)) == 3);
  EXPECT(ROUNDS(__double2float, 1, 1, above, 1, V(next)));

  EXPECT(__float_as_int(V(-2.0f)) == int(0xc0000000) && __float_as_uint(V(1.0f)) == 0x3f800000);
  EXPECT(__int_as_float(V(0x40000000)) == 2 && __uint_as_float(V(0xbf800000)) == -1);
  EXPECT(__double_as_longlong(V(2.0)) == 1ll << 62 && __longlong_as_double(V(1ll << 62)) == 2);
  EXPECT(__double2hiint(V(next)) == 0x3ff00000 && __double2loint(V(next)) == 1 && __hiloint2double(V(0x3ff00000), 1) == next);
  EXPECT(__popc(V(0xf0f)) == 8 && __popcll(V(~0ull)) == 64 && __clz(V(0)) == 32 && __clz(V(1)) == 31 && __clzll(V(1)) == 63);
  EXPECT(__ffs(V(0)) == 0 && __ffs(V(8)) == 4 && __ffsll(V(1ll << 40)) == 41 && __brev(V(1)) == 1u << 31 && __brevll(V(2)) == 1ull << 62);
  EXPECT(__byte_perm(V(0x33221100), 0x77665544, 0x0527) == 0x00552277);
  EXPECT(__mul24(V(0x1ffffff), 2) == -2 && __umul24(V(0x1000003), 2) == 6 && __mulhi(V(-1), 5) == -1 && __umulhi(V(1u << 31), 6) == 3);
  EXPECT(__mul64hi(V(-1), 5) == -1 && __umul64hi(V(1ull << 63), 6) == 3 && __sad(V(-1), 2, 10) == 13 && __usad(V(5), 2, 10) == 13);
  EXPECT(__hadd(V(INT_MAX), INT_MAX - 1) == INT_MAX - 1 && __rhadd(V(1), 2) == 2 && __uhadd(V(~0u), 1) == 1u << 31 && __urhadd(V(1), 2) == 2);
  EXPECT(__funnelshift_l(V(0xf0000000), 1, 36) == 0x1f && __funnelshift_lc(V(7), 1, 36) == 7);
  EXPECT(__funnelshift_r(V(0x10), 0xf, 36) == 0xf0000001 && __funnelshift_rc(V(7), 1, 36) == 1);
  EXPECT(__dp4a(V(0x01ff0203), 0x01010101, 10) == 15 && __dp4a(V(0x01ff0203u), 0x01010101u, 10u) == 271);

  EXPECT(__int2double_rz(V(1)) + __int2double_ru(V(1)) + __int2double_rd(V(1)) + __uint2double_rz(V(1)) + __uint2double_ru(V(1)) + __uint2double_rd(V(1)) == 6);
  const long long start = clock64(), short_start = clock();
  __nanosleep(1), __threadfence_block(), __threadfence_system(), EXPECT(clock64() >= start && clock() >= short_start);

  __shared__ int in_shared;
  int through_offset;
  asm volatile("st.shared.u32 [%1], 9; ld.shared.u32 %0, [%1];" : "=r"(through_offset) : "r"(unsigned(__cvta_generic_to_shared(&in_shared))) : "memory");
  EXPECT(through_offset == 9 && in_shared == 9);
  int in_local;
  EXPECT(__isGlobal(scratch) && !__isShared(scratch) && __isShared(&in_shared) && __isLocal(&in_local + zero));
  __stwb(scratch, 1), __stcg(scratch + 1, 2), __stcs(scratch + 2, 3), __stwt(scratch + 3, 4), __threadfence();
  EXPECT(__ldca(scratch) + __ldcg(scratch + 1) + __ldcs(scratch + 2) + __ldlu(scratch + 3) + __ldcv(scratch) == 11);
  EXPECT(__ldg(scratch + 1) == 2 && __ldg((int4*)scratch).w == 4 && __ldg((int2*)scratch).y == 2 && __ldg((char*)scratch + 8) == 3);
  unsigned* u = (unsigned*)scratch;
  EXPECT(atomicAdd(scratch, 4) == 1 && atomicSub(scratch, 7) == 5 && atomicMax(scratch, -5) == -2 && atomicMin(u, 9) == -2u && *u == 9);
  EXPECT(atomicAnd(u, 3) == 9 && atomicOr_block(u, 4) == 1 && atomicXor_system(u, 6) == 5 && atomicExch(u, 2) == 3 && *u == 2);
  EXPECT(atomicInc(u, 2) == 2 && atomicDec(u, 7) == 0 && atomicCAS(u, 6, 1) == 7 && atomicCAS(u, 7, 0) == 7 && *u == 0);
  EXPECT(atomicAdd((float*)u, 1.5f) == 0 && atomicExch((float*)u, 0) == 1.5f && atomicCAS((unsigned short*)u, 0, 5) == 0 && *u == 5);
  EXPECT(atomicAdd((double*)(u + 4), 0.5) == 0 && atomicAdd((unsigned long long*)(u + 6), 1ull << 32) == 0 && u[7] == 1 && u[5] == 0x3fe00000);

  const half h = V(1.5f), tiny = __ushort_as_half(V(1));
  EXPECT(__half_as_ushort(h) == 0x3e00 && __half2float(tiny) == 0x1p-24f && float(half(V(2049.0f))) == 2048);
  EXPECT(float(__float2half_ru(V(2049.0f))) == 2050 && float(__float2half_rz(V(2051.0f))) == 2050 && float(__float2half_rd(V(-2049.0f))) == -2050);
  EXPECT(ROUNDS(__half2int, 2, 1, 2, 1, h) && ROUNDS(__half2uint, 2, 1, 2, 1, h) && __int2half_rn(V(3)) == __double2half(3));
  EXPECT(float(__hadd(h, h)) == 3 && float(__hsub(h, tiny)) == 1.5f && float(__hmul(h, h)) == 2.25f && float(__hdiv(h, h)) == 1);
  EXPECT(float(__hfma(h, h, h)) == 3.75f && float(__habs(__hneg(h))) == 1.5f && __hmin(h, tiny) == tiny && __hmax(h, tiny) == h);
  EXPECT(__hlt(tiny, h) && __hle(h, h) && __hgt(h, tiny) && __hge(h, h) && __heq(h, h) && __hne(h, tiny) && __hisnan(half(V(NAN))) && __hisinf(-half(V(1e6f))) == -1);
  EXPECT(float(hsqrt(h * h)) == 1.5f && float(hfloor(h)) == 1 && float(hexp2(h + h)) == 8 && float(hrcp(half(V(4.0f)))) == 0.25f);
  const half2 pair = __floats2half2_rn(V(1.0f), 2), sum = __hfma2(pair, pair, __half2half2(h)) - __lowhigh2highlow(pair) * __float2half2_rn(2);
  EXPECT(__low2float(sum) == -1.5f && __high2float(sum) == 3.5f && __half22float2(__hlt2(sum, pair)).x == 1 && float(h2ceil(sum).y) == 4);
  EXPECT(float(atomicAdd((half2*)(u + 8), pair).y) == 0 && float(atomicAdd((half*)(u + 8), h)) == 1 && u[8] == 0x40004100);
  EXPECT(__high2float(__hdiv2(pair, __float2half2_rn(8))) == 0.25f);
  const nv_bfloat16 b = V(257.0f);
  EXPECT(__bfloat162float(b) == 256 && __bfloat16_as_ushort(b) == 0x4380 && float(__float2bfloat16_ru(V(257.0f))) == 258);
  EXPECT(float(b + nv_bfloat16(3)) == 260 && float(b * b) == 65536 && float(__hfma(b, b, b)) == 65536 && b > __float2bfloat16(1));
  EXPECT(__high2float(__hmul2(make_bfloat162(1, b), __bfloat162bfloat162(b))) == 65536);
}
