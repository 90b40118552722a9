#include "core/session/cell.h"

#include "core/exec/location.h"
#include "core/exec/observer.h"
#include "core/scene/prepare.h"

namespace warpwalk {

LaneMask lanes_touching(const Access& access, std::uint64_t block, const Cell& cell) {
  const bool shared = cell.space == Space::Shared;
  if (shared != (access.space == Space::Shared) || (shared && block != cell.block)) return {};
  LaneMask lanes;
  for (const unsigned lane : access.footprint.active) {
    const Address address = access.footprint.address[lane];
    if (address < cell.address + cell.bytes && cell.address < address + access.footprint.bytes)
      lanes |= LaneMask::only(lane);
  }
  return lanes;
}

std::string cell_name(const Prepared& prepared, const Cell& cell) {
  const auto inside = [&](Address start, std::uint64_t bytes) { return cell.address - start < bytes; };
  if (cell.space == Space::Shared) {
    for (const SharedArray& array : prepared.plan->shared)
      if (inside(array.offset, array.bytes))
        return Location{cell.space,
                        array.name,
                        array.element,
                        array.is_array,
                        static_cast<std::int64_t>(cell.address - array.offset),
                        array.bytes}
            .text();
    return "?";
  }
  for (const Allocation& buffer : prepared.memory.allocations())
    if (inside(buffer.physical, buffer.bytes))
      return locate(*prepared.plan, prepared.memory, buffer.pointer + (cell.address - buffer.physical))
          .text();
  return "?";
}

}  // namespace warpwalk
