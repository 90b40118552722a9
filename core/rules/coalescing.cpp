#include "core/rules/coalescing.h"

#include <algorithm>

namespace warpwalk {
namespace {

constexpr unsigned kHalfWarp = 16;
constexpr std::uint32_t kLargestSegment = 128;

// Adds each segment that the lanes touch, with bit `bit_of(lane)` of its mask set for each of them.
template <class BitOf>
void add_segments(const Footprint& footprint, LaneMask lanes, std::uint32_t bytes, Transactions& out,
                  BitOf bit_of) {
  const Address align = ~Address{bytes - 1};
  const unsigned first = out.size();
  Address current = footprint.address[lanes.lowest()] & align, highest = current;
  unsigned index = first;
  LaneMask joined;
  out.push_back({current, bytes, {}});
  for (const unsigned lane : lanes) {
    const Address segment = footprint.address[lane] & align;
    if (segment != current) {
      out[index].lanes |= joined;
      joined = {};
      current = segment;
      // While addresses ascend, a different segment is a new one and needs no search.
      index = segment > highest ? out.size() : first;
      while (index < out.size() && out[index].address != segment) ++index;
      if (index == out.size()) out.push_back({segment, bytes, {}});
      highest = std::max(highest, segment);
    }
    joined |= LaneMask::only(bit_of(lane));
  }
  out[index].lanes |= joined;
}

void add_segments(const Footprint& footprint, LaneMask lanes, std::uint32_t bytes, Transactions& out) {
  add_segments(footprint, lanes, bytes, out, [](unsigned lane) { return lane; });
}

void add_strict(const Footprint& footprint, LaneMask half, std::uint32_t smallest, Transactions& out) {
  const auto base_of = [&](unsigned lane) {
    return footprint.address[lane] - Address{lane % kHalfWarp} * footprint.bytes;
  };
  const Address base = base_of(half.lowest());
  const std::uint32_t bytes = std::min(kHalfWarp * footprint.bytes, kLargestSegment);
  bool in_order = footprint.bytes >= 4 && base % bytes == 0;
  for (const unsigned lane : half) in_order = in_order && base_of(lane) == base;
  if (in_order) return add_segments(footprint, half, bytes, out);
  for (const unsigned lane : half)
    out.push_back({footprint.address[lane] & ~Address{smallest - 1}, smallest, LaneMask::only(lane)});
}

void add_shrinking(const Footprint& footprint, LaneMask half, std::uint32_t smallest, Transactions& out) {
  const unsigned first = out.size();
  add_segments(footprint, half, std::max(smallest, std::min(32 * footprint.bytes, kLargestSegment)), out);
  for (unsigned index = first; index < out.size(); ++index) {
    Transaction& transaction = out[index];
    const Address one = footprint.address[transaction.lanes.lowest()];
    Address differing = 0;
    for (const unsigned lane : transaction.lanes) differing |= footprint.address[lane] ^ one;
    transaction.bytes = std::max(smallest, std::bit_ceil(static_cast<std::uint32_t>(differing) + 1));
    transaction.address = one & ~Address{transaction.bytes - 1};
  }
}

}  // namespace

void coalesce(const Footprint& footprint, const CoalescingRule& rule, AccessKind kind, Transactions& out) {
  out.clear();
  const std::uint32_t bytes = kind == AccessKind::Load ? rule.load_bytes : rule.store_bytes;
  switch (rule.kind) {
    case CoalescingKind::Strict:
      return for_each_run(footprint.active, kHalfWarp,
                          [&](LaneMask half) { add_strict(footprint, half, bytes, out); });
    case CoalescingKind::Shrinking:
      return for_each_run(footprint.active, kHalfWarp,
                          [&](LaneMask half) { add_shrinking(footprint, half, bytes, out); });
    case CoalescingKind::Segments:
      const bool split = rule.splits_wide_words && footprint.bytes > 4;
      return for_each_run(footprint.active, split ? kLargestSegment / footprint.bytes : kMaxLanes,
                          [&](LaneMask request) { add_segments(footprint, request, bytes, out); });
  }
}

void touched_segments(const Footprint& footprint, std::uint32_t segment_bytes, Transactions& out) {
  out.clear();
  if (footprint.active.any()) add_segments(footprint, footprint.active, segment_bytes, out);
}

std::uint32_t distinct_bytes(const Footprint& footprint) {
  if (footprint.active.none()) return 0;
  // Stretches of 64 words, with a bit for each word, are far fewer to search than the words themselves.
  const int word_bits = std::countr_zero(footprint.bytes);
  Transactions stretches;
  add_segments(footprint, footprint.active, 64U << word_bits, stretches,
               [&](unsigned lane) { return (footprint.address[lane] >> word_bits) % 64; });
  std::uint32_t words = 0;
  for (const Transaction& stretch : stretches) words += stretch.lanes.count();
  return words * footprint.bytes;
}

unsigned longest_queue(const Footprint& footprint, LaneMask lanes) {
  if (lanes.none()) return 0;
  Transactions words;
  add_segments(footprint, lanes, 1, words);
  unsigned longest = 0;
  for (const Transaction& word : words) longest = std::max(longest, word.lanes.count());
  return longest;
}

}  // namespace warpwalk
