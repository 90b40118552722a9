// The few type tools that the preludes need, since the standard library's take too long to parse.
#pragma once

namespace __ww {
template <bool, class T = void> struct enable {};
template <class T> struct enable<true, T> { using type = T; };
template <bool B, class T = void> using when = typename enable<B, T>::type;
// Stops a parameter from taking part in deduction.
template <class T> using exactly = typename enable<true, T>::type;

template <bool, class A, class B> struct choose { using type = A; };
template <class A, class B> struct choose<false, A, B> { using type = B; };
template <bool C, class A, class B> using either = typename choose<C, A, B>::type;

template <class T, int N> using vec = T __attribute__((ext_vector_type(N)));
template <int Bytes>
using bits = either<Bytes == 1, unsigned char, either<Bytes == 2, unsigned short,
             either<Bytes == 4, unsigned, unsigned long>>>;
// The 32-bit type in which a number of type T travels.
template <class T> using word_of = either<!__is_integral(T), float, either<__is_signed(T), int, unsigned>>;
}  // namespace __ww
