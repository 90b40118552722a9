// Rounding in software gives the bits that this computer's own arithmetic gives.
#include "core/exec/rounding.h"

#include <gtest/gtest.h>

#include <bit>
#include <cfenv>
#include <random>

namespace warpwalk {
namespace {

template <class T>
void expect_as_the_processor_rounds() {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  using Range = std::numeric_limits<T>;
  const std::array<T, 8> edges{
      0, 1, 3, Range::max(), Range::min(), Range::denorm_min(), Range::infinity(), Range::epsilon()};
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto any = [&]() -> T {
    const T sign = random() % 2 == 0 ? 1 : -1;
    if (random() % 3 == 0) return sign * edges[random() % edges.size()];
    if (random() % 2 == 0) return std::bit_cast<T>(static_cast<Bits>(random()));
    return sign * std::uniform_real_distribution<T>(0, 4)(random);
  };
  for (int trial = 0; trial < 20'000; ++trial) {
    const volatile T a = any(), b = any(), c = trial % 4 == 0 ? -a * b : any();
    const volatile auto whole = static_cast<std::int64_t>(random()) >> trial % 48;
    for (const auto& [rounding, mode] : {std::pair{Rounding::Zero, FE_TOWARDZERO},
                                         {Rounding::Down, FE_DOWNWARD},
                                         {Rounding::Up, FE_UPWARD}}) {
      std::fesetround(mode);
      const volatile T wanted[] = {a + c, a * b,           std::fma(T{a}, T{b}, T{c}),
                                   a / b, std::sqrt(T{a}), static_cast<T>(whole)};
      std::fesetround(FE_TONEAREST);
      const std::array<T, 6> got{rounded_product_sum<T>(a, 1, c, rounding),
                                 rounded_product<T>(a, b, rounding),
                                 rounded_product_sum<T>(a, b, c, rounding),
                                 rounded_quotient<T>(a, b, rounding),
                                 rounded_root<T>(a, rounding),
                                 narrowed<T, long double>(whole, rounding)};
      for (std::size_t at = 0; at < got.size(); ++at) {
        if (std::isnan(got[at]) && std::isnan(T{wanted[at]})) continue;
        ASSERT_EQ(std::bit_cast<Bits>(got[at]), std::bit_cast<Bits>(T{wanted[at]}))
            << "operation " << at << ", mode " << mode << ": " << std::hexfloat << a << ' ' << b << ' ' << c;
      }
    }
  }
}

TEST(Rounding, OfFloatsIsTheProcessors) { expect_as_the_processor_rounds<float>(); }
TEST(Rounding, OfDoublesIsTheProcessors) { expect_as_the_processor_rounds<double>(); }

}  // namespace
}  // namespace warpwalk
