// CUDA's intrinsics for rounding, conversion, bits, barriers and cached loads.
#pragma once

// Assembly keeps the compiler from fusing or folding an operation whose rounding was asked for.
#define __WW_ASM(T, out, text, ...) \
  T result;                         \
  asm(text : "=" out(result) : __VA_ARGS__); \
  return result;
#define __WW_ROUNDINGS(X, ...) X(rn, "rn", __VA_ARGS__) X(rz, "rz", __VA_ARGS__) X(ru, "rp", __VA_ARGS__) X(rd, "rm", __VA_ARGS__)

#define __WW_ROUNDED_1(mode, ptx, name, op, T, type, c) \
  __WW_DEVICE T name##_##mode(T x) { __WW_ASM(T, c, op "." ptx type " %0, %1;", c(x)) }
#define __WW_ROUNDED_2(mode, ptx, name, op, T, type, c) \
  __WW_DEVICE T name##_##mode(T x, T y) { __WW_ASM(T, c, op "." ptx type " %0, %1, %2;", c(x), c(y)) }
#define __WW_ROUNDED_3(mode, ptx, name, op, T, type, c) \
  __WW_DEVICE T name##_##mode(T x, T y, T z) { __WW_ASM(T, c, op "." ptx type " %0, %1, %2, %3;", c(x), c(y), c(z)) }
#define __WW_ROUNDED(X, op)                                 \
  __WW_ROUNDINGS(X, __f##op, #op, float, ".f32", "f")       \
  __WW_ROUNDINGS(X, __d##op, #op, double, ".f64", "d")
__WW_ROUNDED(__WW_ROUNDED_1, rcp) __WW_ROUNDED(__WW_ROUNDED_1, sqrt)
__WW_ROUNDED(__WW_ROUNDED_2, add) __WW_ROUNDED(__WW_ROUNDED_2, sub)
__WW_ROUNDED(__WW_ROUNDED_2, mul) __WW_ROUNDED(__WW_ROUNDED_2, div)
__WW_ROUNDINGS(__WW_ROUNDED_3, __fmaf, "fma", float, ".f32", "f")
__WW_ROUNDINGS(__WW_ROUNDED_3, __fma, "fma", double, ".f64", "d")
__WW_DEVICE float __frsqrt_rn(float x) { return 1 / __builtin_sqrt(x); }

#define __WW_CONVERSION(mode, ptx, name, To, out, From, in, types) \
  __WW_DEVICE To name##_##mode(From x) { __WW_ASM(To, out, "cvt." ptx types " %0, %1;", in(x)) }
#define __WW_CONVERSIONS(name, T, type, c)                                            \
  __WW_ROUNDINGS(__WW_CONVERSION, __float2##name, T, c, float, "f", "i" type ".f32")  \
  __WW_ROUNDINGS(__WW_CONVERSION, __double2##name, T, c, double, "d", "i" type ".f64") \
  __WW_ROUNDINGS(__WW_CONVERSION, __##name##2float, float, "f", T, c, ".f32" type)    \
  __WW_ROUNDINGS(__WW_CONVERSION, __##name##2double, double, "d", T, c, ".f64" type)
__WW_CONVERSIONS(int, int, ".s32", "r")
__WW_CONVERSIONS(uint, unsigned, ".u32", "r")
__WW_CONVERSIONS(ll, long long, ".s64", "l")
__WW_CONVERSIONS(ull, unsigned long long, ".u64", "l")
__WW_ROUNDINGS(__WW_CONVERSION, __double2float, float, "f", double, "d", ".f32.f64")

#define __WW_SAME_BITS(a, A, b, B)                                       \
  __WW_DEVICE B __##a##_as_##b(A x) { return __builtin_bit_cast(B, x); } \
  __WW_DEVICE A __##b##_as_##a(B x) { return __builtin_bit_cast(A, x); }
__WW_SAME_BITS(float, float, int, int)
__WW_SAME_BITS(float, float, uint, unsigned)
__WW_SAME_BITS(double, double, longlong, long long)
__WW_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__WW_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__WW_DEVICE double __hiloint2double(int high, int low) { return __longlong_as_double(ulong(high) << 32 | uint(low)); }

__WW_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
__WW_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__WW_DEVICE int __clz(int x) { return __builtin_clzg(uint(x), 32); }
__WW_DEVICE int __clzll(long long x) { return __builtin_clzg(ulong(x), 64); }
__WW_DEVICE int __ffs(int x) { return 32 - __clz(x & -uint(x)); }
__WW_DEVICE int __ffsll(long long x) { return 64 - __clzll(x & -ulong(x)); }
#if __WW_WARP_WIDTH == 64
// Code written for 32 lanes counts the bits of a ballot with these.
template <class T> __WW_DEVICE __ww::when<sizeof(T) == 8, int> __popc(T x) { return __popcll(x); }
template <class T> __WW_DEVICE __ww::when<sizeof(T) == 8, int> __ffs(T x) { return __ffsll(x); }
#endif
__WW_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__WW_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
__WW_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned s) { return __nvvm_prmt(x, y, s & 0x7777); }
__WW_DEVICE int __mul24(int x, int y) { return __nvvm_mul24_i(x, y); }
__WW_DEVICE unsigned __umul24(unsigned x, unsigned y) { return __nvvm_mul24_ui(x, y); }
__WW_DEVICE int __mulhi(int x, int y) { return __nvvm_mulhi_i(x, y); }
__WW_DEVICE unsigned __umulhi(unsigned x, unsigned y) { return __nvvm_mulhi_ui(x, y); }
__WW_DEVICE long long __mul64hi(long long x, long long y) { return __nvvm_mulhi_ll(x, y); }
__WW_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return __nvvm_mulhi_ull(x, y); }
__WW_DEVICE unsigned __sad(int x, int y, unsigned z) { return __nvvm_sad_i(x, y, z); }
__WW_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned z) { return __nvvm_sad_ui(x, y, z); }
__WW_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__WW_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__WW_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__WW_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }
#define __WW_TERNARY(name, T, op) \
  __WW_DEVICE T name(T x, T y, T z) { __WW_ASM(T, "r", op " %0, %1, %2, %3;", "r"(x), "r"(y), "r"(z)) }
__WW_TERNARY(__funnelshift_l, unsigned, "shf.l.wrap.b32") __WW_TERNARY(__funnelshift_lc, unsigned, "shf.l.clamp.b32")
__WW_TERNARY(__funnelshift_r, unsigned, "shf.r.wrap.b32") __WW_TERNARY(__funnelshift_rc, unsigned, "shf.r.clamp.b32")
__WW_DEVICE unsigned __vsadu4(unsigned x, unsigned y) { __WW_ASM(unsigned, "r", "vabsdiff4.u32.u32.u32.add %0, %1, %2, 0;", "r"(x), "r"(y)) }
__WW_DEVICE unsigned __vabsdiffu4(unsigned x, unsigned y) { __WW_ASM(unsigned, "r", "vabsdiff4.u32.u32.u32 %0, %1, %2, 0;", "r"(x), "r"(y)) }
__WW_TERNARY(__dp4a, int, "dp4a.s32.s32") __WW_TERNARY(__dp4a, unsigned, "dp4a.u32.u32")

__WW_DEVICE int __syncthreads_count(int vote) { return __nvvm_bar0_popc(vote); }
__WW_DEVICE int __syncthreads_and(int vote) { return __nvvm_bar0_and(vote); }
__WW_DEVICE int __syncthreads_or(int vote) { return __nvvm_bar0_or(vote); }
__WW_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__WW_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__WW_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }
__WW_DEVICE void __nanosleep(unsigned time) { asm volatile("nanosleep.u32 %0;" : : "r"(time)); }
__WW_DEVICE void __trap() { asm volatile("trap;"); }

__WW_DEVICE unsigned __isGlobal(const void* p) { return __nvvm_isspacep_global(p); }
__WW_DEVICE unsigned __isShared(const void* p) { return __nvvm_isspacep_shared(p); }
__WW_DEVICE unsigned __isLocal(const void* p) { return __nvvm_isspacep_local(p); }
__WW_DEVICE size_t __cvta_generic_to_shared(const void* p) { return size_t((__attribute__((address_space(3))) const void*)p); }

template <class T> __WW_DEVICE T __ldg(const T* p) {
  using namespace __ww;
  if constexpr (__is_same(T, float)) return __nvvm_ldg_f(p);
  else if constexpr (__is_same(T, double)) return __nvvm_ldg_d(p);
  else if constexpr (__is_same(T, float2)) return __builtin_bit_cast(T, __nvvm_ldg_f2((const vec<float, 2>*)p));
  else if constexpr (__is_same(T, float4)) return __builtin_bit_cast(T, __nvvm_ldg_f4((const vec<float, 4>*)p));
  else if constexpr (sizeof(T) == 1) return __builtin_bit_cast(T, __nvvm_ldg_uc((const unsigned char*)p));
  else if constexpr (sizeof(T) == 2) return __builtin_bit_cast(T, __nvvm_ldg_us((const unsigned short*)p));
  else if constexpr (sizeof(T) == 4) return __builtin_bit_cast(T, __nvvm_ldg_ui((const unsigned*)p));
  else if constexpr (sizeof(T) == 8) return __builtin_bit_cast(T, __nvvm_ldg_ul((const unsigned long*)p));
  else return __builtin_bit_cast(T, __nvvm_ldg_ui4((const vec<unsigned, 4>*)p));
}
// The cache hints change nothing in the model, so these are plain accesses.
#define __WW_HINTED_LOAD(name) template <class T> __WW_DEVICE T name(const T* p) { return *p; }
#define __WW_HINTED_STORE(name) template <class T> __WW_DEVICE void name(T* p, __ww::exactly<T> v) { *p = v; }
__WW_HINTED_LOAD(__ldca) __WW_HINTED_LOAD(__ldcg) __WW_HINTED_LOAD(__ldcs) __WW_HINTED_LOAD(__ldlu) __WW_HINTED_LOAD(__ldcv)
__WW_HINTED_STORE(__stwb) __WW_HINTED_STORE(__stcg) __WW_HINTED_STORE(__stcs) __WW_HINTED_STORE(__stwt)
