// A set-associative cache of tags. It holds no data, so a stale value is never read.
#pragma once

#include <vector>

#include "core/base/cow.h"
#include "core/base/digest.h"
#include "core/base/types.h"
#include "core/preset/preset.h"

namespace warpwalk {

// Hashes a number to one of `count` places.
constexpr std::uint32_t spread(std::uint64_t number, std::uint32_t count) {
  return std::uint64_t{static_cast<std::uint32_t>(number) * 0x9E3779B1U} * count >> 32;
}

class Cache {
 public:
  struct Line {
    std::uint32_t tag = kEmpty;  // The line's number.
    std::uint16_t valid = 0;     // A bit for each sector.
    std::uint8_t dirty = 0;
    std::uint8_t patchy = 0;  // Only partly written, so the rest must be read before it can go to DRAM.
    Cycle ready = 0;          // When the last fill arrives.
  };
  static constexpr std::uint32_t kEmpty = ~0U;

  Cache() = default;
  Cache(const CacheSpec& spec, std::uint64_t bytes);

  [[nodiscard]] bool exists() const { return sets_ != 0; }
  [[nodiscard]] std::uint64_t capacity_lines() const { return std::uint64_t{sets_} * ways_; }
  [[nodiscard]] std::uint64_t lines_held() const { return lines_held_; }
  [[nodiscard]] std::uint32_t line_bytes() const { return 1U << line_bits_; }
  [[nodiscard]] std::uint32_t sector_bytes() const { return 1U << sector_bits_; }
  // For drawing: the set's lines follow each other, the most recently used first.
  [[nodiscard]] Line line_at(std::uint64_t index) const;
  [[nodiscard]] std::uint16_t sectors_of(Address address, std::uint32_t bytes) const;

  // The address's line, now the most recently used. A new one has no valid sectors, and `evicted` gets the
  // old.
  Line& claim(Address address, Line& evicted);

  void add_to(Digest& digest) const;
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  Line* set_of(std::uint32_t tag);

  std::uint32_t sets_ = 0, ways_ = 0, line_bits_ = 0, sector_bits_ = 0;
  std::uint64_t lines_held_ = 0;
  std::vector<Cow<std::vector<Line>>> pages_;  // An empty page has never been touched.
};

}  // namespace warpwalk
