#include "core/exec/journal.h"

namespace warpwalk {
namespace {

// An access is aligned, so its bits lie in one word.
void mark_bytes(std::vector<std::uint64_t>& bits, std::uint32_t bytes, LaneMask lanes,
                const LaneValues& offsets) {
  bits.resize(DeviceMemory::kPageBytes / 64);
  const std::uint64_t each = (1ULL << bytes) - 1;
  std::uint64_t word = offsets[lanes.lowest()] / 64, gathered = 0;
  for (const unsigned lane : lanes) {
    if (offsets[lane] / 64 != word) {
      bits[word] |= gathered;
      word = offsets[lane] / 64;
      gathered = 0;
    }
    gathered |= each << offsets[lane] % 64;
  }
  bits[word] |= gathered;
}

bool share_a_bit(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
  std::uint64_t common = 0;
  for (std::size_t word = 0; word < std::min(a.size(), b.size()); ++word) common |= a[word] & b[word];
  return common != 0;
}

}  // namespace

void Journal::note(Address page, AccessKind kind, std::uint32_t bytes, LaneMask lanes,
                   const LaneValues& offsets) {
  if (kind != AccessKind::Load) mark_bytes(pages_[page].written, bytes, lanes, offsets);
  if (kind == AccessKind::Store) return;
  if (watches(page))
    mark_bytes(pages_[page].read, bytes, lanes, offsets);
  else
    note_read_anywhere(page);
}

bool Journal::may_have_read_from(const Journal& earlier) const {
  for (const auto& [pointer, theirs] : earlier.pages_) {
    if (theirs.written.empty()) continue;
    if (read_anywhere_[ptx::allocation_of(pointer)]) return true;
    const auto own = pages_.find(pointer);
    if (own != pages_.end() && share_a_bit(own->second.read, theirs.written)) return true;
  }
  return false;
}

void Journal::mark_written_allocations(std::vector<bool>& written) const {
  for (const auto& [pointer, page] : pages_)
    if (!page.written.empty()) written[ptx::allocation_of(pointer)] = true;
}

void Journal::take_writes(Journal later, const DeviceMemory& theirs, DeviceMemory& memory) {
  for (auto& [pointer, page] : later.pages_) {
    if (page.written.empty()) continue;
    const std::uint64_t allocation = ptx::allocation_of(pointer),
                        start = pointer - ptx::device_pointer(allocation);
    Bits& written = pages_[pointer].written;
    if (written.empty()) {
      memory.share_page(theirs, allocation, start);
      written = std::move(page.written);
      continue;
    }
    const std::byte* from = theirs.bytes_at(allocation, start);
    std::byte* to = memory.edit_bytes_at(allocation, start);
    for (std::size_t word = 0; word < written.size(); ++word) {
      written[word] |= page.written[word];
      if (page.written[word] == ~0ULL)
        std::memcpy(to + 64 * word, from + 64 * word, 64);
      else
        for (const unsigned bit : LaneMask{page.written[word]}) to[64 * word + bit] = from[64 * word + bit];
    }
  }
}

}  // namespace warpwalk
