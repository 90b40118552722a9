// cuRAND's host calls, for both generators. The .out file is what cuRAND 10.4's own host generators printed.
#include <curand.h>
#include <cstdio>
#include <vector>

template <class T, class Fill>
void show(const char* name, size_t count, Fill fill) {
  std::vector<T> all(count);
  const int status = fill(all.data(), count);
  printf("%s %d:", name, status);
  for (size_t at : {size_t(0), size_t(1), size_t(5), count / 2, count - 1}) printf(" %.4f", double(all[at]));
  printf("\n");
}

int main() {
  for (curandRngType_t type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10})
    for (unsigned long long offset : {0, 300004}) {
      curandGenerator_t g;
      const auto fresh = [&] {
        curandCreateGeneratorHost(&g, type);
        curandSetPseudoRandomGeneratorSeed(g, 77);
        curandSetGeneratorOffset(g, offset);
      };
      fresh();
      show<unsigned>("bits", 10000, [&](auto* to, size_t n) { return curandGenerate(g, to, n); });
      show<float>("uniform", 10000, [&](auto* to, size_t n) { return curandGenerateUniform(g, to, n); });
      fresh();
      for (int round = 0; round < 2; ++round)
        show<float>("normal", 10000, [&](auto* to, size_t n) { return curandGenerateNormal(g, to, n, 1, 2); });
      fresh();
      show<double>("uniform double", 10000, [&](auto* to, size_t n) { return curandGenerateUniformDouble(g, to, n); });
      fresh();
      show<double>("normal double", 10000, [&](auto* to, size_t n) { return curandGenerateNormalDouble(g, to, n, 1, 2); });
    }
}
