// Metal's matrices: C columns of R rows.
#pragma once

namespace metal {

template <class T, int C, int R = C> struct matrix {
  using Column = vec<T, R>;
  Column columns[C];

  matrix() = default;
  // From a diagonal's value, from columns, or from every element in column order.
  template <class... A, class = __ww::when<sizeof...(A) == 1 ? (__ww::is_scalar<A> && ...) : (0 + ... + __ww::count<A>) == C * R>>
  __WW_MEMBER constexpr matrix(A... a) : matrix(__ww::up_to<C>(), [=](int c, int r) {
    return sizeof...(A) > 1 || c == r ? __ww::nth<T>(c * R + r, a...) : T(0);
  }) {}
  template <class U> __WW_MEMBER constexpr explicit matrix(matrix<U, C, R> m) : matrix(__ww::up_to<C>(), [&](int c, int r) { return m[c][r]; }) {}
  template <class F, int... I> __WW_MEMBER constexpr matrix(__ww::indices<int, I...>, F element)
      : columns{__ww::build<Column>([&](int r) { return element(I, r); })...} {}

  __WW_MEMBER constexpr Column& operator[](int c) { return columns[c]; }
  __WW_MEMBER constexpr const Column& operator[](int c) const { return columns[c]; }
};

#define __WW_MATRIX template <class T, int C, int R> __WW_MEMBER
#define __WW_ELEMENTS(columns, element) {__ww::up_to<columns>(), [&](int c, int r) { return element; }}
__WW_MATRIX matrix<T, C, R> operator+(matrix<T, C, R> a, matrix<T, C, R> b) { return __WW_ELEMENTS(C, a[c][r] + b[c][r]); }
__WW_MATRIX matrix<T, C, R> operator-(matrix<T, C, R> a, matrix<T, C, R> b) { return __WW_ELEMENTS(C, a[c][r] - b[c][r]); }
__WW_MATRIX matrix<T, C, R> operator*(matrix<T, C, R> m, __ww::exactly<T> s) { return __WW_ELEMENTS(C, m[c][r] * s); }
__WW_MATRIX matrix<T, C, R> operator*(__ww::exactly<T> s, matrix<T, C, R> m) { return m * s; }
__WW_MATRIX matrix<T, R, C> transpose(matrix<T, C, R> m) { return __WW_ELEMENTS(R, m[r][c]); }
__WW_MATRIX vec<T, C> operator*(vec<T, R> v, matrix<T, C, R> m) { return __ww::build<vec<T, C>>([&](int c) { return dot(v, m[c]); }); }
__WW_MATRIX vec<T, R> operator*(matrix<T, C, R> m, vec<T, C> v) { return v * transpose(m); }
template <class T, int K, int R, int C> __WW_MEMBER matrix<T, C, R> operator*(matrix<T, K, R> a, matrix<T, C, K> b) {
  const matrix<T, R, K> rows = transpose(a);
  return __WW_ELEMENTS(C, dot(rows[r], b[c]));
}
#define __WW_MATRIX_ASSIGNMENT(op) \
  template <class T, int C, int R, class B> __WW_MEMBER matrix<T, C, R>& operator op##=(matrix<T, C, R>& a, B b) { return a = a op b; }
__WW_MATRIX_ASSIGNMENT(+) __WW_MATRIX_ASSIGNMENT(-) __WW_MATRIX_ASSIGNMENT(*)

template <class T, int N> __WW_MEMBER T determinant(matrix<T, N, N> m) {
  if constexpr (N == 2) {
    return m[0][0] * m[1][1] - m[1][0] * m[0][1];
  } else {
    T sum = 0;
    __ww::repeat<N>([&](int k) {
      const matrix<T, N - 1> minor = __WW_ELEMENTS(N - 1, m[c + (c >= k)][r + 1]);
      sum += T(1 - k % 2 * 2) * m[k][0] * determinant(minor);
    });
    return sum;
  }
}

#define __WW_MATRIX_NAME(T, C, R) typedef matrix<T, C, R> T##C##x##R;
#define __WW_MATRIX_NAMES(C, R) __WW_MATRIX_NAME(float, C, R) __WW_MATRIX_NAME(half, C, R)
#define __WW_MATRIX_COLUMNS(C) __WW_MATRIX_NAMES(C, 2) __WW_MATRIX_NAMES(C, 3) __WW_MATRIX_NAMES(C, 4)
__WW_MATRIX_COLUMNS(2) __WW_MATRIX_COLUMNS(3) __WW_MATRIX_COLUMNS(4)

}  // namespace metal

typedef metal::float2x2 matrix_float2x2, simd_float2x2;
typedef metal::float3x3 matrix_float3x3, simd_float3x3;
typedef metal::float4x4 matrix_float4x4, simd_float4x4;
