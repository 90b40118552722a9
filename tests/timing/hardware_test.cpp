// The quick part of what a real H100 did. docs/accuracy.md has the figures for all of it.
#include <gtest/gtest.h>

#include <cmath>

#include "core/base/yaml.h"
#include "tests/support/run_scene.h"

namespace warpwalk::test {
namespace {

std::uint32_t crc32_of(const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2 != 0 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

TEST(Hardware, ValuesAndCountsAreTheCardsAndCyclesAreClose) {
  constexpr std::uint64_t kLargestChecked = 1 << 20;
  const yaml::Node all = yaml::load("tests/data/hardware/h100.json");
  const std::array names = {
      "probe_atomic_256", "probe_atomic_8_lines", "probe_shared_atomic_1", "probe_store_l2_one_sm_sectors",
      "probe_loop_one",   "probe_barrier_one",    "matvec_by_columns",     "is_prime"};
  double total_error = 0;
  for (const std::string name : names) {
    const yaml::Node measured = all.at(name);
    const Result result =
        run(load_scene("tests/data/hardware/scenes/" + name + ".yaml"), {.mode = Mode::Cycles});
    for (const yaml::Entry& buffer : measured.at("buffers").entries())
      if (const std::string bytes = bytes_of(result.buffer(buffer.key), result.memory);
          bytes.size() <= kLargestChecked) {
        EXPECT_EQ(crc32_of(bytes), buffer.value.at("crc32").whole()) << name << " " << buffer.key;
      }
    for (const char* key : {"global_load_transactions", "global_store_transactions", "shared_load_passes",
                            "shared_store_passes"})
      EXPECT_EQ(result.count(*counter_named(key)), measured.at(key).whole()) << name << " " << key;
    total_error += std::fabs(
        static_cast<double>(result.run.now()) / measured.at("busiest_multiprocessor_cycles").real() - 1);
  }
  EXPECT_LT(total_error / names.size(), 0.15);
}

}  // namespace
}  // namespace warpwalk::test
