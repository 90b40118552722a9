// The generators behind cuRAND, and how their bits become numbers. Kernels and Warpwalk's runtime share them.
#pragma once

#include <math.h>

#include "../vector_types.h"

namespace __ww::random {

typedef unsigned long long Wide;

// A polynomial over GF(2), modulo the characteristic polynomial of XORWOW's step, whose degree is 160. To take n steps
// at once is to put that step into x^n.
struct Jump {
  Wide low, middle, high;

  // Returns the top coefficient, and moves the others up.
  __WW_BOTH Wide shift() {
    const Wide top = high >> 31 & 1;
    *this = {low << 1, middle << 1 | low >> 63, (high << 1 | middle >> 63) & 0xffffffff};
    return top;
  }
  __WW_BOTH void add(Wide times, const Jump& other) { *this = {low ^ (other.low & -times), middle ^ (other.middle & -times), high ^ (other.high & -times)}; }
  __WW_BOTH Jump times(Jump other) const {
    Jump product = {0, 0, 0};
    for (int bit = 0; bit < 160; ++bit) {
      product.add(product.shift(), {0x0861003000060001, 0x0f3c003500062121, 0x00000f0e});
      product.add(other.shift(), *this);
    }
    return product;
  }
};

// Marsaglia, "Xorshift RNGs" (2003), seeded as cuRAND does. Its subsequences lie 2^67 numbers apart.
struct Xorwow {
  unsigned d, v[5];

  __WW_BOTH void seed(Wide value) {
    const unsigned low = (unsigned(value) ^ 0xaad26b49) * 1099087573, high = (unsigned(value >> 32) ^ 0xf7dcefdd) * 2591861531u;
    *this = {6615241 + low + high, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  }
  __WW_BOTH unsigned next() {
    const unsigned t = v[0] ^ v[0] >> 2;
    *this = {d + 362437, {v[1], v[2], v[3], v[4], v[4] ^ v[4] << 4 ^ t ^ t << 1}};
    return d + v[4];
  }
  __WW_BOTH void skip(Wide numbers) { jump({2, 0, 0}, numbers), d += 362437 * unsigned(numbers); }
  __WW_BOTH void skip_subsequences(Wide count) { jump({0x77bbc24826294934, 0x930052d41a87dad0, 0x947e6dd2}, count); }

  __WW_BOTH void jump(Jump by, Wide count) {
    for (; count != 0; count /= 2) {
      if (count % 2 != 0) jump(by);
      if (count > 1) by = by.times(by);
    }
  }
  __WW_BOTH void jump(Jump by) {
    Xorwow sum = {};
    for (int bit = 0; bit < 160; ++bit) {
      sum.next();
      const unsigned mask = -unsigned(by.shift());
      sum = {d, {sum.v[0] ^ (v[0] & mask), sum.v[1] ^ (v[1] & mask), sum.v[2] ^ (v[2] & mask), sum.v[3] ^ (v[3] & mask), sum.v[4] ^ (v[4] & mask)}};
    }
    *this = sum;
  }
};

// Philox 4x32-10: Salmon and others, "Parallel random numbers: as easy as 1, 2, 3" (2011).
struct Philox {
  Wide key, counter, subsequence;
  uint4 words;  // Those of this counter.
  unsigned used;

  __WW_BOTH void seed(Wide value) { *this = {value, 0, 0, {}, 0}, skip(0); }
  __WW_BOTH unsigned next() {
    const unsigned word = used == 0 ? words.x : used == 1 ? words.y : used == 2 ? words.z : words.w;
    if (++used == 4) skip(0);
    return word;
  }
  __WW_BOTH void skip_subsequences(Wide count) { subsequence += count, skip(0); }
  __WW_BOTH void skip(Wide numbers) {
    counter += numbers / 4 + (used + numbers % 4) / 4;
    used = unsigned(used + numbers) % 4;
    words = {unsigned(counter), unsigned(counter >> 32), unsigned(subsequence), unsigned(subsequence >> 32)};
    for (unsigned round = 0; round < 10; ++round) {
      const Wide first = Wide(0xd2511f53) * words.x, second = Wide(0xcd9e8d57) * words.z;
      words = {unsigned(second >> 32) ^ words.y ^ (unsigned(key) + round * 0x9e3779b9), unsigned(second),
               unsigned(first >> 32) ^ words.w ^ (unsigned(key >> 32) + round * 0xbb67ae85), unsigned(first)};
    }
  }
};

// Uniform numbers lie above 0 and reach 1.
template <class Bits> __WW_BOTH float uniform(Bits& bits) { return float(bits.next()) * 0x1p-32f + 0x1p-33f; }
template <class Bits> __WW_BOTH double uniform_double(Bits& bits) {
  const Wide low = bits.next();
  return double(low ^ Wide(bits.next()) << 21) * 0x1p-53 + 0x1p-54;
}

// Box and Muller's pair.
template <class Bits> __WW_BOTH float2 normals(Bits& bits) {
  constexpr float kStep = 0x1p-32f * 6.2831855f;
  const float radius = sqrtf(-2 * logf(uniform(bits))), angle = float(bits.next()) * kStep + kStep / 2;
#ifdef __WW_ON_DEVICE
  return {__sinf(angle) * radius, __cosf(angle) * radius};
#else
  return {sinf(angle) * radius, cosf(angle) * radius};
#endif
}
template <class Bits> __WW_BOTH double2 normal_doubles(Bits& bits) {
  const double radius = sqrt(-2 * log(uniform_double(bits))), angle = 2 * M_PI * uniform_double(bits);
  return {sin(angle) * radius, cos(angle) * radius};
}

}  // namespace __ww::random
