// The hash with which the recording scripts sum up another implementation's results.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>

namespace warpwalk::test {

inline std::string fnv1a(std::span<const std::byte> bytes) {
  std::uint32_t hash = 0x811C9DC5;
  for (const std::byte byte : bytes) hash = (hash ^ static_cast<std::uint32_t>(byte)) * 0x01000193;
  return fmt::format("{:08x}", hash);
}

}  // namespace warpwalk::test
