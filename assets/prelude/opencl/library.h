// OpenCL's built-in functions as C++ templates. Only the overloads that a kernel calls are compiled.
#pragma once

#define __WW_DEVICE static inline __attribute__((always_inline))

#include "../common/lanewise.h"

namespace __ww {
template <class T, int N> struct shape<vec<T, N>> {
  using part = T;
  static constexpr int count = N;
  template <class U> using like = vec<U, N>;
};
template <class T, int N> using vec_or_scalar = either<N == 1, T, vec<T, N == 1 ? 2 : N>>;
}  // namespace __ww

#include "conversions.h"
#include "math.h"
#include "memory.h"
#include "work_items.h"
