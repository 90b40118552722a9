// A quick 64-bit hash, for telling whether two states are the same. Not for security.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

namespace warpwalk {

class Digest {
 public:
  void add(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x9E3779B97F4A7C15ULL;
    value_ ^= value_ >> 29;
  }

  // The elements must have no padding.
  template <class Range>
  void add_all(const Range& range) {
    std::span<const std::byte> rest = std::as_bytes(std::span(range));
    for (std::uint64_t word = 0; rest.size() >= sizeof word; rest = rest.subspan(sizeof word)) {
      std::memcpy(&word, rest.data(), sizeof word);
      add(word);
    }
    for (const std::byte byte : rest) add(static_cast<std::uint64_t>(byte));
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0x243F6A8885A308D3ULL;
};

}  // namespace warpwalk
