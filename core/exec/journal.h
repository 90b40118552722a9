// Which bytes of device memory some blocks have read and written. It shows whether blocks that ran ahead of
// their turn, on a copy of the memory, would have done the same in it.
#pragma once

#include <map>

#include "core/exec/context.h"
#include "core/ptx/address_map.h"

namespace warpwalk {

class Journal {
 public:
  // Reads are noted byte by byte only in the allocations marked here. Most are never written, so for the
  // others it is enough to know that they were read at all.
  explicit Journal(std::vector<bool> watched)
      : watched_(std::move(watched)), read_anywhere_(watched_.size()) {}

  // The lanes' offsets are from the start of the page.
  void note(Address page, AccessKind kind, std::uint32_t bytes, LaneMask lanes, const LaneValues& offsets);
  void note_read_anywhere(Address pointer) { read_anywhere_[ptx::allocation_of(pointer)] = true; }
  [[nodiscard]] bool watches(Address pointer) const { return watched_[ptx::allocation_of(pointer)]; }

  [[nodiscard]] std::size_t pages() const { return pages_.size(); }
  [[nodiscard]] bool may_have_read_from(const Journal& earlier) const;
  void mark_written_allocations(std::vector<bool>& written) const;

  // Copies what the later blocks wrote from their memory to `memory`, and takes it on as written here.
  void take_writes(Journal later, const DeviceMemory& theirs, DeviceMemory& memory);

 private:
  using Bits = std::vector<std::uint64_t>;  // One for each byte of a page; empty if none is set.
  struct Page {
    Bits read, written;
  };

  std::vector<bool> watched_, read_anywhere_;
  std::map<Address, Page> pages_;
};

}  // namespace warpwalk
