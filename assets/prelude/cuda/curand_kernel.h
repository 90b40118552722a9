// cuRAND's device API, for XORWOW and Philox, with the sequences that a card gives.
#pragma once
#define CURAND_KERNEL_H_

#include "curand.h"
#include "warpwalk/random.h"

namespace __ww::random {
// Normal numbers come in pairs, and the second is kept for the next call.
template <class Generator> struct State : Generator {
  int has_normal, has_normal_double;
  float normal;
  double normal_double;
};
}  // namespace __ww::random

typedef struct curandStateXORWOW : __ww::random::State<__ww::random::Xorwow> {} curandStateXORWOW_t, curandState, curandState_t;
typedef struct curandStatePhilox4_32_10 : __ww::random::State<__ww::random::Philox> {} curandStatePhilox4_32_10_t;

#define __WW_RANDOM(Result, name, ...) template <class Generator> static __WW_BOTH Result name(__VA_ARGS__)
#define __WW_STATE __ww::random::State<Generator>* state

__WW_RANDOM(void, skipahead, unsigned long long numbers, __WW_STATE) { state->skip(numbers); }
__WW_RANDOM(void, skipahead_sequence, unsigned long long count, __WW_STATE) { state->skip_subsequences(count); }
__WW_RANDOM(void, curand_init, unsigned long long seed, unsigned long long subsequence, unsigned long long offset, __WW_STATE) {
  __ww::random::State<Generator> made = {};
  made.seed(seed);
  made.skip_subsequences(subsequence);
  made.skip(offset);
  *state = made;
}

__WW_RANDOM(unsigned, curand, __WW_STATE) { return state->next(); }
__WW_RANDOM(uint4, curand4, __WW_STATE) { return {curand(state), curand(state), curand(state), curand(state)}; }
__WW_RANDOM(float, curand_uniform, __WW_STATE) { return __ww::random::uniform(*state); }
__WW_RANDOM(float4, curand_uniform4, __WW_STATE) { return {curand_uniform(state), curand_uniform(state), curand_uniform(state), curand_uniform(state)}; }
__WW_RANDOM(double, curand_uniform_double, __WW_STATE) {
  if constexpr (__is_same(Generator, __ww::random::Philox)) return (state->next() + 1.0) * 0x1p-32;
  else return __ww::random::uniform_double(*state);
}
__WW_RANDOM(double2, curand_uniform2_double, __WW_STATE) { return {__ww::random::uniform_double(*state), __ww::random::uniform_double(*state)}; }

__WW_RANDOM(float2, curand_normal2, __WW_STATE) { return __ww::random::normals(*state); }
__WW_RANDOM(double2, curand_normal2_double, __WW_STATE) { return __ww::random::normal_doubles(*state); }
__WW_RANDOM(float4, curand_normal4, __WW_STATE) {
  const float2 first = curand_normal2(state), second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}
#define __WW_NORMAL(T, suffix)                                                   \
  __WW_RANDOM(T, curand_normal##suffix, __WW_STATE) {                            \
    state->has_normal##suffix ^= 1;                                              \
    if (!state->has_normal##suffix) return state->normal##suffix;                \
    const auto pair = curand_normal2##suffix(state);                             \
    state->normal##suffix = pair.y;                                              \
    return pair.x;                                                               \
  }                                                                              \
  __WW_RANDOM(T, curand_log_normal##suffix, __WW_STATE, T mean, T deviation) { return exp(mean + deviation * curand_normal##suffix(state)); }
__WW_NORMAL(float, )
__WW_NORMAL(double, _double)
