// Metal's scalars and vectors. They are classes, since clang's own vectors have no constructors, compare to -1
// and cast by bits. __WW_SWIZZLES lists the swizzles that the source uses.
#pragma once

#include "../../common/lanewise.h"

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef _Float16 half;

namespace metal {
template <class T, int N, bool Packed = false> struct vec;
template <class T, int N> using packed_vec = vec<T, N, true>;
}  // namespace metal

namespace __ww {
template <class T, int N, bool Packed> struct shape<metal::vec<T, N, Packed>> {
  using part = T;
  static constexpr int count = N;
  template <class U> using like = metal::vec<U, N>;
};
template <class T, int N> using vec_or_scalar = either<N == 1, T, metal::vec<T, N>>;

// Component i of the arguments laid end to end.
template <class T, class A, class... Rest> __WW_DEVICE constexpr T nth(int i, A a, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) return T(at(a, count<A> == 1 ? 0 : i));
  else return i < count<A> ? T(at(a, i)) : nth<T>(i - count<A>, rest...);
}
template <class T> constexpr bool is_scalar = __is_arithmetic(T) || __is_enum(T);
}  // namespace __ww

#define __WW_SWIZZLE(name, ...)                                                                           \
  __WW_MEMBER constexpr const auto __get_##name() const { return __pick<__VA_ARGS__>(); }                 \
  template <class V> __WW_MEMBER void __put_##name(V v) { __place<__VA_ARGS__>(v); }                      \
  __declspec(property(get = __get_##name, put = __put_##name)) __ww::vec_or_scalar<T, sizeof(#name) - 1> name;

#define __WW_VECTOR(N, fields, ...)                                                                       \
  template <class T, bool Packed> struct alignas(Packed ? sizeof(T) : sizeof(T) * (N == 3 ? 4 : N)) vec<T, N, Packed> { \
    fields;                                                                                               \
    vec() = default;                                                                                      \
    template <class S, class = __ww::when<__ww::is_scalar<S>>> __WW_MEMBER constexpr vec(S s) : vec(0, nullptr, s) {} \
    __WW_MEMBER constexpr vec(vec<T, N, !Packed> v) : vec(0, nullptr, v) {}                               \
    template <class U, bool P> __WW_MEMBER constexpr explicit vec(vec<U, N, P> v) : vec(0, nullptr, v) {} \
    template <class A, class B, class... C,                                                               \
              class = __ww::when<(__ww::count<A> + ... + __ww::count<C>) + __ww::count<B> == N && !__is_same(B, decltype(nullptr))>> \
    __WW_MEMBER constexpr vec(A a, B b, C... c) : vec(0, nullptr, a, b, c...) {}                          \
    __WW_MEMBER T& operator[](int i) { return (&x)[i]; }                                                  \
    __WW_MEMBER constexpr T operator[](int i) const { return __builtin_is_constant_evaluated() ? __by_name(*this, i) : (&x)[i]; } \
    __WW_SWIZZLES                                                                                         \
                                                                                                          \
   private:                                                                                               \
    template <class... A> __WW_MEMBER constexpr vec(int, decltype(nullptr), A... a) : __VA_ARGS__ {}      \
    template <int... I> __WW_MEMBER constexpr auto __pick() const {                                       \
      static_assert(((I < N) && ...), "this vector has no such component");                               \
      return __ww::vec_or_scalar<T, sizeof...(I)>((*this)[I]...);                                         \
    }                                                                                                     \
    template <int... I> __WW_MEMBER void __place(__ww::vec_or_scalar<T, sizeof...(I)> v) {                \
      static_assert(((I < N) && ...), "this vector has no such component");                               \
      int next = 0;                                                                                       \
      (((*this)[I] = __ww::at(v, next++)), ...);                                                          \
    }                                                                                                     \
  };
#define __WW_PART(name, i) name(__ww::nth<T>(i, a...))

namespace metal {

template <class V> __WW_DEVICE constexpr auto __by_name(const V& v, int i) {
  if constexpr (__ww::count<V> > 3) if (i == 3) return v.w;
  if constexpr (__ww::count<V> > 2) if (i == 2) return v.z;
  return i == 1 ? v.y : v.x;
}
__WW_VECTOR(2, T x; T y, __WW_PART(x, 0), __WW_PART(y, 1))
__WW_VECTOR(3, T x; T y; T z, __WW_PART(x, 0), __WW_PART(y, 1), __WW_PART(z, 2))
__WW_VECTOR(4, T x; T y; T z; T w, __WW_PART(x, 0), __WW_PART(y, 1), __WW_PART(z, 2), __WW_PART(w, 3))

// The other operand is a scalar, or a vector of the same kind; only a shift's may be of another.
#define __WW_OPERATOR(op, Result, Other)                                                                  \
  template <class T, int N, bool P, class U, bool Q>                                                      \
  __WW_MEMBER constexpr __ww::when<__is_same(U, Other), vec<Result, N>> operator op(vec<T, N, P> a, vec<U, N, Q> b) { \
    return __ww::each([](T x, U y) { return Result(x op y); }, a, b);                                     \
  }                                                                                                       \
  template <class T, int N, bool P, class S, class = __ww::when<__ww::is_scalar<S>>>                      \
  __WW_MEMBER constexpr vec<Result, N> operator op(vec<T, N, P> a, S b) { return a op vec<T, N>(b); }     \
  template <class T, int N, bool P, class S, class = __ww::when<__ww::is_scalar<S>>>                      \
  __WW_MEMBER constexpr vec<Result, N> operator op(S a, vec<T, N, P> b) { return vec<T, N>(a) op b; }
#define __WW_ARITHMETIC(op, Other)                                                                        \
  __WW_OPERATOR(op, T, Other)                                                                             \
  template <class T, int N, bool P, class B> __WW_MEMBER vec<T, N, P>& operator op##=(vec<T, N, P>& a, B b) { return a = a op b; }
__WW_ARITHMETIC(+, T) __WW_ARITHMETIC(-, T) __WW_ARITHMETIC(*, T) __WW_ARITHMETIC(/, T) __WW_ARITHMETIC(%, T)
__WW_ARITHMETIC(&, T) __WW_ARITHMETIC(|, T) __WW_ARITHMETIC(^, T) __WW_ARITHMETIC(<<, U) __WW_ARITHMETIC(>>, U)
__WW_OPERATOR(==, bool, T) __WW_OPERATOR(!=, bool, T) __WW_OPERATOR(<, bool, T) __WW_OPERATOR(<=, bool, T)
__WW_OPERATOR(>, bool, T) __WW_OPERATOR(>=, bool, T) __WW_OPERATOR(&&, bool, T) __WW_OPERATOR(||, bool, T)

#define __WW_STEP(twice, op)                                                                             \
  template <class T, int N, bool P> __WW_MEMBER vec<T, N, P>& operator twice(vec<T, N, P>& a) { return a op 1; } \
  template <class T, int N, bool P> __WW_MEMBER vec<T, N, P> operator twice(vec<T, N, P>& a, int) {      \
    const vec<T, N, P> before = a;                                                                       \
    return twice a, before;                                                                              \
  }
__WW_STEP(++, +=) __WW_STEP(--, -=)

#define __WW_UNARY_OPERATOR(op, Result)                                                             \
  template <class T, int N, bool P> __WW_MEMBER constexpr vec<Result, N> operator op(vec<T, N, P> a) { \
    return __ww::each([](T x) { return Result(op x); }, a);                                         \
  }
__WW_UNARY_OPERATOR(+, T) __WW_UNARY_OPERATOR(-, T) __WW_UNARY_OPERATOR(~, T) __WW_UNARY_OPERATOR(!, bool)

}  // namespace metal

#define __WW_VECTOR_NAME(T, N) \
  typedef metal::vec<T, N> T##N, vector_##T##N, simd_##T##N; typedef metal::packed_vec<T, N> packed_##T##N;
#define __WW_VECTOR_NAMES(T) __WW_VECTOR_NAME(T, 2) __WW_VECTOR_NAME(T, 3) __WW_VECTOR_NAME(T, 4)
__WW_VECTOR_NAMES(bool) __WW_VECTOR_NAMES(char) __WW_VECTOR_NAMES(uchar) __WW_VECTOR_NAMES(short)
__WW_VECTOR_NAMES(ushort) __WW_VECTOR_NAMES(int) __WW_VECTOR_NAMES(uint) __WW_VECTOR_NAMES(long)
__WW_VECTOR_NAMES(ulong) __WW_VECTOR_NAMES(half) __WW_VECTOR_NAMES(float)

template <class To, class T> __WW_DEVICE To as_type(T v) { return __builtin_bit_cast(To, v); }

// The rewrite wraps a kernel's parameter in one of these, which the debug information then names.
template <class T> using __ww_threadgroup = T;
template <class T> using __ww_constant = T;
