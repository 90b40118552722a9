#include "core/exec/device_memory.h"

#include <algorithm>
#include <cstring>

#include "core/base/error.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

constexpr std::uint64_t kLargestAllocation = 1ULL << 36;

// Calls `visit` with each piece of a range that lies within one page: its offset, its start in the range, its
// length.
template <class Visit>
bool for_each_piece(const Allocation* allocation, Address at, std::size_t length, Visit visit) {
  if (allocation == nullptr || allocation->freed) return false;
  const std::uint64_t start = at - allocation->pointer;
  if (start > allocation->bytes || length > allocation->bytes - start) return false;
  for (std::size_t done = 0; done < length;) {
    const std::size_t piece = std::min<std::uint64_t>(
        length - done, DeviceMemory::kPageBytes - (start + done) % DeviceMemory::kPageBytes);
    visit(start + done, done, piece);
    done += piece;
  }
  return true;
}

}  // namespace

Address DeviceMemory::allocate(std::string name, std::uint64_t bytes, DataTypePtr element, Space space) {
  std::vector<Allocation>& all = allocations_.edit();
  if (bytes > kLargestAllocation || all.size() == kMaxAllocations)
    throw InputError({}, "there is no room on the device for `" + name + "`");
  const Address physical = all.empty() ? 0 : round_up(all.back().physical + all.back().bytes, 256);
  all.push_back(
      {std::move(name), space, std::move(element), bytes, ptx::device_pointer(all.size()), physical});
  const Cow<Page> zeros{Page(std::min(bytes, kPageBytes))};
  pages_.emplace_back(divide_up(bytes, kPageBytes), zeros);
  return all.back().pointer;
}

Address DeviceMemory::allocate_on_heap(std::uint64_t bytes) {
  const Address pointer = allocate("malloc", bytes);
  allocations_.edit().back().on_heap = true;
  return pointer;
}

bool DeviceMemory::free(Address pointer) {
  const Allocation* allocation = origin_of(pointer);
  if (allocation == nullptr || allocation->freed || allocation->pointer != pointer) return false;
  allocations_.edit()[ptx::allocation_of(pointer)].freed = true;
  pages_[ptx::allocation_of(pointer)].clear();
  return true;
}

void DeviceMemory::reuse(Address pointer) {
  Allocation& allocation = allocations_.edit()[ptx::allocation_of(pointer)];
  allocation.freed = false;
  pages_[ptx::allocation_of(pointer)].assign(divide_up(allocation.bytes, kPageBytes),
                                             Cow(Page(std::min(allocation.bytes, kPageBytes))));
}

void DeviceMemory::rename(Address pointer, std::string name, DataTypePtr element) {
  Allocation& allocation = allocations_.edit()[ptx::allocation_of(pointer)];
  allocation.name = std::move(name);
  allocation.element = std::move(element);
}

std::uint64_t DeviceMemory::add_texture(const Texture& texture) {
  if (texture.channels < 1 || texture.channels > 4) throw InputError({}, "a texture has 1 to 4 channels");
  textures_.push_back(texture);
  return textures_.size();
}

bool DeviceMemory::read(Address at, std::span<std::byte> bytes) const {
  return for_each_piece(origin_of(at), at, bytes.size(),
                        [&](std::uint64_t offset, std::size_t done, std::size_t piece) {
                          std::memcpy(bytes.data() + done, bytes_at(ptx::allocation_of(at), offset), piece);
                        });
}

bool DeviceMemory::write(Address at, std::span<const std::byte> bytes) {
  return for_each_piece(
      origin_of(at), at, bytes.size(), [&](std::uint64_t offset, std::size_t done, std::size_t piece) {
        const std::size_t index = ptx::allocation_of(at);
        Cow<Page>* page = &pages_[index][offset >> kPageBits];
        // An array of one value, as many are at first, takes one page.
        if (piece == kPageBytes && offset != 0 && std::memcmp(page[-1]->data(), &bytes[done], piece) == 0)
          *page = page[-1];
        else if (piece == kPageBytes)
          *page = Cow(Page(bytes.begin() + done, bytes.begin() + done + piece));
        else
          std::memcpy(edit_bytes_at(index, offset), bytes.data() + done, piece);
      });
}

const Allocation* DeviceMemory::origin_of(Address pointer) const {
  const std::uint64_t index = ptx::allocation_of(pointer);
  return index < allocations_->size() ? &(*allocations_)[index] : nullptr;
}

const Texture* DeviceMemory::texture(std::uint64_t handle) const {
  const std::uint32_t index = static_cast<std::uint32_t>(handle) - 1;
  return index < textures_.size() ? &textures_[index] : nullptr;
}

void DeviceMemory::add_to(Digest& digest) const {
  for (const std::vector<Cow<Page>>& pages : pages_)
    for (const Cow<Page>& page : pages) digest.add_all(*page);
}

std::uint64_t DeviceMemory::bytes_held() const {
  std::uint64_t bytes = 0;
  for (const std::vector<Cow<Page>>& pages : pages_)
    for (const Cow<Page>& page : pages) bytes += sizeof page + page->size() / page.owners();
  return bytes;
}

}  // namespace warpwalk
