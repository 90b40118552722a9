#include "tests/bench/native.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace warpwalk::bench {

double native_matmul() {
  constexpr std::size_t kSide = 256;
  const std::vector<float> a(kSide * kSide, 2), b(kSide * kSide, 3);
  std::vector<float> c(kSide * kSide);
  for (std::size_t row = 0; row < kSide; ++row)
    for (std::size_t column = 0; column < kSide; ++column) {
      float sum = 0;
      for (std::size_t k = 0; k < kSide; ++k) sum += a[row * kSide + k] * b[k * kSide + column];
      c[row * kSide + column] = sum;
    }
  return std::accumulate(c.begin(), c.end(), 0.0);
}

double native_reduce() {
  constexpr std::size_t kBlock = 256;
  const std::vector<int> in(1 << 20, 1);
  std::vector<int> sums(in.size() / kBlock);
  for (std::size_t block = 0; block < sums.size(); ++block) {
    std::array<int, kBlock> part;
    std::copy_n(&in[block * kBlock], kBlock, part.begin());
    for (std::size_t busy = kBlock / 2; busy > 0; busy /= 2)
      for (std::size_t t = 0; t < busy; ++t) part[t] += part[t + busy];
    sums[block] = part[0];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

double native_collatz() {
  std::vector<int> steps(1 << 17);
  for (std::size_t thread = 0; thread < steps.size(); ++thread) {
    int count = 0;
    for (std::uint64_t v = thread + 1; v != 1; ++count) v = v % 2 != 0 ? 3 * v + 1 : v / 2;
    steps[thread] = count;
  }
  return std::accumulate(steps.begin(), steps.end(), 0.0);
}

}  // namespace warpwalk::bench
