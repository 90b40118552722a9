#include "core/base/number.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/base/yaml.h"

namespace warpwalk {
namespace {

TEST(Number, ReadsWholeNumbersExactly) {
  const std::pair<const char*, std::uint64_t> cases[] = {{"1e6", 1'000'000},
                                                         {"0x10", 16},
                                                         {"0XFF", 255},
                                                         {"1_000", 1000},
                                                         {"+7", 7},
                                                         {"010", 10},
                                                         {"2.0f", 2},
                                                         {"18446744073709551615", ~0ULL},
                                                         {"9007199254740993", (1ULL << 53) + 1}};
  for (const auto& [text, value] : cases) EXPECT_EQ(yaml::parse(text, "f").whole(), value) << text;
  for (const char* text : {"", "-", "1,000", "1 000", "0x", "--1", "1e", "12px", "1e999"})
    EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Number, ReadsSizesInPowersOfTwo) {
  const std::pair<const char*, double> cases[] = {
      {"512", 512},       {"512 B", 512},     {"512 bytes", 512}, {"48k", 49'152}, {"48 KB", 49'152},
      {"48 KiB", 49'152}, {"1.5M", 0x1.8p20}, {"2 GiB ", 0x1p31}, {"0x1b", 27},    {"0xbk", 11 * 1024}};
  for (const auto& [text, bytes] : cases) EXPECT_EQ(parse_size(text), Number::of(bytes)) << text;
  for (const char* text : {"", "K", "b", "48 bits", "48 KK", "48 PB", "4 8K"})
    EXPECT_FALSE(parse_size(text)) << text;
}

TEST(Number, ReadsBackWhatItWrites) {
  EXPECT_TRUE(rc::check([](double real, std::uint64_t whole) {
    for (const Number number : {Number::of(real), Number::of(real / 3e20), Number::of_unsigned(whole)})
      RC_ASSERT(parse_number(to_string(number)) == number);
  }));
}

TEST(Number, FitsOnlyTypesThatCanHoldIt) {
  std::byte bytes[8];
  const auto fits = [&](Scalar scalar, const char* text) {
    return write_number(scalar, *parse_number(text), bytes);
  };
  EXPECT_TRUE(fits(Scalar::I8, "-128") && fits(Scalar::I8, "0xff") && fits(Scalar::U32, "-1") &&
              fits(Scalar::F16, "inf"));
  EXPECT_FALSE(fits(Scalar::I8, "-129") || fits(Scalar::U8, "256") || fits(Scalar::I32, "1.5") ||
               fits(Scalar::F16, "70000"));
}

}  // namespace
}  // namespace warpwalk
