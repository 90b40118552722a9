#include "core/timing/cache.h"

#include <algorithm>

namespace warpwalk {
namespace {

constexpr std::uint32_t kWays = 8, kSetsInPage = 64, kMostSectors = 8;

}  // namespace

Cache::Cache(const CacheSpec& spec, std::uint64_t bytes) : line_bits_(std::bit_width(spec.line_bytes) - 1) {
  const std::uint64_t lines = bytes >> line_bits_;
  if (lines == 0) return;
  const std::uint32_t smallest_sector = std::max(spec.line_bytes / kMostSectors, 1U);
  sector_bits_ = std::bit_width(std::clamp(spec.sector_bytes, smallest_sector, spec.line_bytes)) - 1;
  ways_ = std::min<std::uint64_t>(kWays, lines);
  sets_ = lines / ways_;
  pages_.assign(divide_up(sets_, kSetsInPage), {});
}

Cache::Line Cache::line_at(std::uint64_t index) const {
  const std::vector<Line>& page = *pages_[index / ways_ / kSetsInPage];
  return page.empty() ? Line{} : page[index % (std::uint64_t{ways_} * kSetsInPage)];
}

std::uint16_t Cache::sectors_of(Address address, std::uint32_t bytes) const {
  const std::uint32_t first = address & (line_bytes() - 1), last = std::min(first + bytes, line_bytes()) - 1;
  return (2U << (last >> sector_bits_)) - (1U << (first >> sector_bits_));
}

Cache::Line* Cache::set_of(std::uint32_t tag) {
  // Like the hardware's hash, this spreads strided addresses evenly, so that a column does not fight over one
  // set.
  const std::uint32_t turn = tag / sets_;
  const std::uint32_t place = tag - turn * sets_ + spread(turn, sets_);
  const std::uint32_t set = place < sets_ ? place : place - sets_;
  std::vector<Line>& page = pages_[set / kSetsInPage].edit();
  if (page.empty()) page.resize(std::size_t{std::min(sets_, kSetsInPage)} * ways_);
  return page.data() + std::size_t{set % kSetsInPage} * ways_;
}

Cache::Line& Cache::claim(Address address, Line& evicted) {
  const auto tag = static_cast<std::uint32_t>(address >> line_bits_);
  Line* set = set_of(tag);
  evicted = {};
  if (set[0].tag == tag) return set[0];
  Line moving = set[0];
  for (std::uint32_t way = 1; way < ways_ && moving.tag != tag && moving.tag != kEmpty; ++way)
    std::swap(moving, set[way]);
  if (moving.tag == tag) return set[0] = moving;
  evicted = moving;
  lines_held_ += moving.tag == kEmpty;
  return set[0] = {.tag = tag};
}

void Cache::add_to(Digest& digest) const {
  for (const Cow<std::vector<Line>>& page : pages_) digest.add_all(*page);
}

std::uint64_t Cache::bytes_held() const {
  std::uint64_t bytes = 0;
  for (const Cow<std::vector<Line>>& page : pages_)
    bytes += sizeof page + page->size() * sizeof(Line) / page.owners();
  return bytes;
}

}  // namespace warpwalk
