#include "core/analysis/shadow.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace warpwalk {
namespace {

// Calls `visit` with each mark that is set, and a thread number that it may keep for the next cell's like
// mark.
template <class Visit>
void for_each_mark(Shadow::Cell& cell, std::array<ThreadId, 3>& before, Visit visit) {
  if (cell.write.stamp != 0) visit(cell.write, before[0]);
  if (cell.others[0].stamp != 0) visit(cell.others[0], before[1]);
  if (cell.others[1].stamp != 0) visit(cell.others[1], before[2]);
}

}  // namespace

void Shadow::Page::prepare_for(unsigned bytes) {
  if (!choices_.empty()) unpack();
  const bool is_new = cells_.empty();
  for (; bytes < 1U << cell_bits_; --cell_bits_) {
    cells_.resize(2 * cells_.size());
    for (std::size_t at = cells_.size(); at-- > 1;) cells_[at] = cells_[at / 2];
  }
  if (is_new) cells_.resize(1U << (kPageBits - cell_bits_));
}

// Whether it takes over 8 bytes for each byte that has been touched.
bool Shadow::Page::is_wasteful() const { return cell_bits_ < 2 || uses_ < cells_.size(); }

void Shadow::Page::pack() {
  constexpr std::size_t kMostKinds = 96;
  // A page that is opened again and again for a few bytes would take longer to pack than to check.
  if (cells_.empty() || uses_ < packs_after_) return;
  packs_after_ = uses_ + cells_.size();
  std::vector<Cell> kinds;
  std::vector<std::uint8_t> choices;
  choices.reserve(cells_.size());
  std::array<ThreadId, 3> before{};
  for (Cell cell : cells_) {
    for_each_mark(cell, before, [](Mark& mark, ThreadId& last) {
      mark.thread -= last;
      last += mark.thread;
    });
    const auto is_same = [&](const Cell& kind) { return std::memcmp(&kind, &cell, sizeof cell) == 0; };
    choices.push_back(std::ranges::find_if(kinds, is_same) - kinds.begin());
    if (choices.back() == kMostKinds) return;
    if (choices.back() == kinds.size()) kinds.push_back(cell);
  }
  cells_ = std::move(kinds);
  choices_ = std::move(choices);
}

void Shadow::Page::unpack() {
  std::vector<Cell> cells;
  cells.reserve(choices_.size());
  std::array<ThreadId, 3> before{};
  for (const std::uint8_t choice : choices_)
    for_each_mark(cells.emplace_back(cells_[choice]), before,
                  [](Mark& mark, ThreadId& last) { mark.thread = last += mark.thread; });
  cells_ = std::move(cells);
  choices_ = std::vector<std::uint8_t>();
}

Shadow::Page& Shadow::page_at(std::size_t index) {
  constexpr std::size_t kShelfPages = 4096;
  const std::size_t shelf = index / kShelfPages, place = index % kShelfPages;
  if (shelf >= shelves_.size()) shelves_.resize(shelf + 1);
  if (place >= shelves_[shelf].size()) shelves_[shelf].resize(place + 1, {});
  return shelves_[shelf][place].edit();
}

Shadow::Page& Shadow::open(Address address, unsigned bytes) {
  const std::size_t index = address >> kPageBits;
  Page& page = page_at(index);
  page.prepare_for(bytes);
  if (!page.is_queued_ && page.is_wasteful()) queue_for_packing(index);
  return page;
}

void Shadow::queue_for_packing(std::size_t index) {
  constexpr std::size_t kQueueLength = 256;
  page_at(index).is_queued_ = true;
  if (queue_.size() < kQueueLength) return queue_.push_back(index);
  Page& oldest = page_at(std::exchange(queue_[queued_++ % kQueueLength], index));
  oldest.is_queued_ = false;
  if (oldest.is_wasteful()) oldest.pack();
}

void Shadow::clear() {
  for (std::vector<Cow<Page>>& shelf : shelves_)
    for (Cow<Page>& shared : shelf) {
      Page& page = shared.edit();
      page.cells_.clear();
      page.choices_.clear();
      page.uses_ = page.packs_after_ = 0;
    }
}

std::uint64_t Shadow::bytes_held() const {
  std::uint64_t bytes = std::span(shelves_).size_bytes();
  for (const std::vector<Cow<Page>>& shelf : shelves_)
    for (const Cow<Page>& page : shelf)
      bytes += sizeof page +
               (sizeof(Page) + page->cells_.size() * sizeof(Cell) + page->choices_.size()) / page.owners();
  return bytes;
}

}  // namespace warpwalk
