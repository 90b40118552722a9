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

// Checks the launch's values, and returns its cycles over the card's.
double run_recorded(const std::string& set, const std::string& name, bool has_exact_counts = true) {
  constexpr std::uint64_t kLargestChecked = 1 << 20;
  const std::string folder = "tests/data/hardware/" + set;
  const yaml::Node all = yaml::load(folder + "/h100.json"), measured = all.at(name);
  const Result result = run(load_scene(folder + "/scenes/" + name + ".yaml"), {.mode = Mode::Cycles});
  for (const yaml::Entry& buffer : measured.at("buffers").entries())
    if (const std::string bytes = bytes_of(result.buffer(buffer.key), result.memory);
        bytes.size() <= kLargestChecked && buffer.value.find("crc32")) {
      EXPECT_EQ(crc32_of(bytes), buffer.value.at("crc32").whole()) << name << " " << buffer.key;
    }
  for (const char* key :
       {"global_load_transactions", "global_store_transactions", "shared_load_passes", "shared_store_passes"})
    if (has_exact_counts) {
      EXPECT_EQ(result.count(*counter_named(key)), measured.at(key).whole()) << name << " " << key;
    }
  return static_cast<double>(result.run.now()) / measured.at("busiest_multiprocessor_cycles").real();
}

TEST(Hardware, ValuesAndCountsAreTheCardsAndCyclesAreClose) {
  for (const char* name : {"matvec_by_columns", "is_prime"})
    EXPECT_NEAR(run_recorded("textbook", name), 1, 0.15) << name;
}

TEST(Hardware, EachMechanismTakesWhatItsProbeTook) {
  for (const std::string name :
       {"atomic_256", "atomic_8_lines", "shared_atomic_1", "store_l2_one_sm_sectors", "loop_one",
        "barrier_one", "add_shared_one_1_one", "branching_16_one", "call_one", "constant_hops_cold",
        "fast_exp_one", "hop_l1_lines", "quotient_one", "remainder_one", "straight_1024_once", "tensor_chain",
        "texture_chain_linear", "tickets_apart"})
    EXPECT_NEAR(run_recorded("probes", "probe_" + name), 1, 0.2) << name;
  // The card counts the loads of the loop that adds a float.
  EXPECT_NEAR(run_recorded("probes", "probe_add_shared_float_32_some", false), 1, 0.2);
}

}  // namespace
}  // namespace warpwalk::test
