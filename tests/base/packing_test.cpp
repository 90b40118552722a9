#include "core/base/packing.h"

#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <random>

namespace warpwalk {
namespace {

TEST(Packing, GivesBackVectorsOfAnyLengthAndContents) {
  std::mt19937 random(1);
  std::vector<std::vector<std::uint8_t>> vectors(400);
  Packing packing;
  for (std::vector<std::uint8_t>& values : vectors) {
    values.resize(random() % 700);
    const unsigned rarity = 1U << random() % 10;
    for (std::uint8_t& value : values) value = random() % rarity == 0 ? random() : 0;
    packing.add_all(values);
    packing.add(values.size());
  }
  const Packed packed = packing.finish();
  Unpacking unpacking(packed);
  std::vector<std::uint8_t> got;
  for (const std::vector<std::uint8_t>& values : vectors) {
    std::size_t size = 0;
    unpacking.get_all(got);
    unpacking.get(size);
    ASSERT_EQ(got, values);
    ASSERT_EQ(size, values.size());
  }
}

TEST(Packing, KeepsAffineRowsInATenthOfTheirSize) {
  std::vector<std::uint32_t> indices(1 << 16);
  std::iota(indices.begin(), indices.end(), 77);
  Packing packing;
  packing.add_all(indices);
  EXPECT_LT(packing.finish().bytes_held(), 4 * indices.size() / 10);
}

#if __has_builtin(__builtin_clear_padding)
TEST(Packing, EqualValuesShareAShapeWhateverLiesBetweenTheirMembers) {
  struct Padded {
    std::uint8_t small;
    std::uint64_t large;
  };
  Packing packing;
  for (int stray = 0; stray < 9; ++stray) {
    std::vector<Padded> values(1);
    std::memset(values.data(), stray, sizeof(Padded));
    values[0].small = values[0].large = 1;
    packing.add(values[0]);
    packing.add_all(values);
  }
  EXPECT_EQ(packing.finish().shapes.size(), 1U);
}
#endif

}  // namespace
}  // namespace warpwalk
