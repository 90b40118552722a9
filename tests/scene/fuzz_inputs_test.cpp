// Replays the fuzzers' seeds and finds. Each is read or refused; anything else fails, under the sanitizers
// too.
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/fuzz/readers.h"

namespace warpwalk {
namespace {

TEST(FuzzInputs, AreReadOrRefused) {
  const std::pair<const char*, void (*)(std::string_view)> readers[] = {
      {"tests/data/fuzz/ptx", fuzz::read_ptx},
      {"tests/data/fuzz/scene", fuzz::read_scene},
      {"tests/data/arrays", fuzz::read_array}};
  for (const auto& [folder, read] : readers) {
    int accepted = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      try {
        read(read_file(entry.path(), fuzz::kSmall.file_bytes, ""));
        ++accepted;
      } catch (const InputError& error) {
        EXPECT_FALSE(entry.path().filename().string().starts_with("seed")) << error.what();
      }
    }
    EXPECT_GE(accepted, 2) << folder;
  }
}

}  // namespace
}  // namespace warpwalk
