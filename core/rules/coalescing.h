// How one warp's access to device memory becomes transactions.
#pragma once

#include <array>

#include "core/preset/preset.h"
#include "core/rules/footprint.h"

namespace warpwalk {

struct Transaction {
  Address address;  // A multiple of `bytes`.
  std::uint32_t bytes;
  LaneMask lanes;  // Each active lane is in exactly one transaction.
};

// Fixed capacity and never cleared to zero: this is filled for every global load and store.
class Transactions {
 public:
  Transactions() {}  // NOLINT: "= default" would initialise the items.

  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] const Transaction* begin() const { return items_; }
  [[nodiscard]] const Transaction* end() const { return items_ + size_; }
  [[nodiscard]] const Transaction& operator[](unsigned index) const { return items_[index]; }
  [[nodiscard]] Transaction& operator[](unsigned index) { return items_[index]; }
  [[nodiscard]] std::uint32_t total_bytes() const {
    std::uint32_t total = 0;
    for (const Transaction& transaction : *this) total += transaction.bytes;
    return total;
  }

  void clear() { size_ = 0; }
  void push_back(const Transaction& transaction) { items_[size_++] = transaction; }

 private:
  unsigned size_ = 0;
  union {
    Transaction items_[kMaxLanes];
  };
};

// Replaces `out` with the transactions, in the order of their lowest lanes.
void coalesce(const Footprint& footprint, const CoalescingRule& rule, AccessKind kind, Transactions& out);

// The same for a cache with a segment size of its own, a power of two that holds a word.
void touched_segments(const Footprint& footprint, std::uint32_t segment_bytes, Transactions& out);

// The bytes that the lanes asked for, counting a word that several want once.
std::uint32_t distinct_bytes(const Footprint& footprint);

// The most of these lanes that want one word. In an atomic, they take turns.
unsigned longest_queue(const Footprint& footprint, LaneMask lanes);

}  // namespace warpwalk
