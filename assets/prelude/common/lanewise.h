// Applies a scalar function to each component of vectors. OpenCL and Metal each specialise `shape`.
#pragma once

#include "traits.h"

namespace __ww {

template <class T> struct shape {
  using part = T;
  static constexpr int count = 1;
  template <class U> using like = U;
};
template <class T> using part = typename shape<T>::part;
template <class T> constexpr int count = shape<T>::count;
template <class T, class U> using like = typename shape<T>::template like<U>;

// The first vector among the types, or else the type that arithmetic on them would have.
template <class A, class... Rest> struct widest { using type = A; };
template <class A, class B, class... Rest> struct widest<A, B, Rest...>
    : widest<either<(count<A> > 1) || __is_same(A, B), A, either<(count<B> > 1), B, decltype(part<A>() + part<B>())>>, Rest...> {};

template <class T, T... I> struct indices {};
template <int N> using up_to = __make_integer_seq<indices, int, N>;

template <class T> __WW_DEVICE constexpr part<T> at(T v, int i) {
  if constexpr (count<T> == 1) return v;
  else return v[i];
}
// The vector whose component i is f(i).
template <class V, class F, int... I> __WW_DEVICE constexpr V build(F f, indices<int, I...>) { return V{part<V>(f(I))...}; }
template <class V, class F> __WW_DEVICE constexpr V build(F f) { return build<V>(f, up_to<count<V>>()); }
template <class F, int... I> __WW_DEVICE constexpr void repeat(F f, indices<int, I...>) { (f(I), ...); }
template <int N, class F> __WW_DEVICE constexpr void repeat(F f) { repeat(f, up_to<N>()); }

// Scalars among the arguments serve every component.
template <class F, class... A> __WW_DEVICE constexpr auto each(F f, A... a) {
  using Result = like<typename widest<A...>::type, decltype(f(at(a, 0)...))>;
  return build<Result>([&](int i) { return f(at(a, i)...); });
}

template <class T> using real = either<__is_integral(T), float, T>;
template <class T> using at_least_float = either<sizeof(T) == 8, T, float>;
template <class... A> constexpr bool are_numbers = (__is_arithmetic(part<A>) && ...);

}  // namespace __ww

// Each makes `name` of the function `scalar::name`. SAME first brings the arguments to one type, REAL to one
// floating type (halves are computed as floats), and MIXED leaves them as they are.
#define __WW_LIFT(name, call)                                                                  \
  template <class... A, class = __ww::when<__ww::are_numbers<A...>>>                           \
  __WW_DEVICE constexpr auto name(A... a) {                                                    \
    using T [[maybe_unused]] = __ww::part<typename __ww::widest<A...>::type>;                  \
    return __ww::each([](auto... x) { return call; }, a...);                                   \
  }
#define __WW_LIFT_SAME(name) __WW_LIFT(name, __ww::scalar::name(T(x)...))
#define __WW_LIFT_MIXED(name) __WW_LIFT(name, __ww::scalar::name(x...))
#define __WW_LIFT_REAL(name) __WW_LIFT(name, __ww::real<T>(__ww::scalar::name(__ww::at_least_float<__ww::real<T>>(x)...)))
