// What the race check remembers of each byte of memory: its last write, and two other accesses.
#pragma once

#include <span>

#include "core/analysis/ordering.h"

namespace warpwalk {

class Shadow {
 public:
#pragma pack(push, 2)
  struct Mark {
    ThreadId thread = 0;
    Stamp stamp = 0;  // 0 for none.
    std::uint16_t site = 0;
  };
  // Two reads or atomics are enough, if they are kept as far apart as possible: any later write that is in
  // order with both is in order with all.
  struct Cell {
    Mark write;
    std::array<Mark, 2> others;
  };
#pragma pack(pop)

  static constexpr unsigned kPageBits = 10;
  static constexpr Address kPageBytes = 1 << kPageBits;

  // A cell stands for four bytes, until something narrower touches its page.
  class Page {
   public:
    std::span<Cell> cells_for(Address address, unsigned bytes) {
      uses_ += bytes >> cell_bits_;
      return {cells_.data() + (address % (1U << kPageBits) >> cell_bits_), bytes >> cell_bits_};
    }
    // All its cells, of which about this many will be used; none if a cell is less than a word.
    std::span<Cell> words(unsigned uses) {
      uses_ += uses;
      return cell_bits_ == 2 ? cells_ : std::span<Cell>();
    }

   private:
    friend Shadow;
    void prepare_for(unsigned bytes);
    [[nodiscard]] bool is_wasteful() const;
    void pack();
    void unpack();

    // Packed, `cells_` lists the ways in which a cell differs from those before it, and `choices_` picks one
    // for each cell. Threads mostly take bytes in a pattern, so the list is short.
    std::vector<Cell> cells_;
    std::vector<std::uint8_t> choices_;
    std::uint64_t uses_ = 0, packs_after_ = 0;  // Both count the cells that have been asked for.
    std::uint8_t cell_bits_ = 2;
    bool is_queued_ = false;
  };

  // The page, ready for accesses of this size. The reference is good until the next call.
  Page& open(Address address, unsigned bytes);
  void clear();
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  Page& page_at(std::size_t index);
  void queue_for_packing(std::size_t index);

  // In two levels, since a program that allocates and frees again and again moves on to ever higher
  // addresses.
  std::vector<std::vector<Cow<Page>>> shelves_;
  // A ring of pages, each of which is packed when a later one takes its place.
  std::vector<std::size_t> queue_;
  std::size_t queued_ = 0;
};

}  // namespace warpwalk
