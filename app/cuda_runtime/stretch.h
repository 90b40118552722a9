// Ranges of addresses, on the host or on the device.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/exec/device_memory.h"

namespace warpwalk::runtime {

struct Stretch {
  Address start = 0;
  std::uint64_t bytes = 0;

  static Stretch between(Address start, Address end) { return {start, end > start ? end - start : 0}; }
  [[nodiscard]] Address end() const { return start + bytes; }
  [[nodiscard]] Stretch within(Stretch other) const {
    return between(std::max(start, other.start), std::min(end(), other.end()));
  }
  [[nodiscard]] bool holds(Address at) const { return at - start < bytes; }
  [[nodiscard]] bool covers(Stretch part) const {
    return part.start - start <= bytes && part.bytes <= bytes - (part.start - start);
  }
};

inline Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }

inline std::span<std::byte> host_bytes(Stretch stretch) {
  return {reinterpret_cast<std::byte*>(stretch.start), stretch.bytes};
}

// The live allocation that holds this address, or ends at it.
inline const Allocation* allocation_at(const DeviceMemory& memory, Address at) {
  const Allocation* origin = memory.origin_of(at);
  return origin != nullptr && !origin->freed && at - origin->pointer <= origin->bytes ? origin : nullptr;
}

}  // namespace warpwalk::runtime
