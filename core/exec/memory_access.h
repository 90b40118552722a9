// The one way from a warp's pointers to bytes: it checks bounds and alignment, and records the access.
#pragma once

#include "core/exec/lanewise.h"

namespace warpwalk {

// A stretch of one array whose bytes lie together.
struct Stretch {
  Space space = Space::Global;
  bool is_counted = true;  // Parameters are not memory traffic.
  Address pointer = 0;     // Of its first byte.
  std::uint64_t bytes = 0;
  Address physical = 0;  // For local memory, the offset in the thread's stack.
  std::byte* data = nullptr;
};

// Lanes whose pointers fall in one stretch.
struct LaneGroup {
  LaneMask lanes;
  std::byte* data;
  std::uint32_t word_stride;  // From one 32-bit word of a lane's value to the next.
  std::array<std::uint32_t, kMaxLanes> offset;

  // A value of up to 4 bytes, or of 8, at byte `at` of the lane's access.
  [[nodiscard]] std::uint64_t get(unsigned lane, unsigned at, unsigned bytes) const;
  void put(unsigned lane, unsigned at, unsigned bytes, std::uint64_t value) const;
};

struct Request {
  AccessKind kind = AccessKind::Load;
  std::uint32_t bytes = 0;  // For each lane: a power of two.
  bool is_counted = true;
  bool is_constant = false;  // It goes through the constant cache, whatever it points into.
};

// Empty (no bytes) if the pointer lies in no array, or in one that cannot be accessed this way.
Stretch find_stretch(Context& context, Address pointer, AccessKind kind);
void report_bad_access(Context& context, const Step& step, unsigned lane, Address pointer,
                       const Request& request);
void record_access(Context& context, unsigned first_access, const Request& request, const Stretch& stretch,
                   LaneMask lanes, const LaneValues& pointers);
// A failed read reports its fault and gives 0.
std::uint64_t read_for_lane(Context& context, const Step& step, unsigned lane, Address pointer,
                            unsigned bytes);

// Calls `move` with each group of lanes, and returns the lanes that faulted.
template <class Move>
LaneMask access_memory(Context& context, const Step& step, const LaneValues& pointers, const Request& request,
                       Move move) {
  const unsigned first_access = context.access_count;
  LaneMask faulted;
  for (LaneMask rest = context.lanes; rest.any();) {
    const unsigned lead = rest.lowest();
    const Stretch stretch = find_stretch(context, pointers[lead], request.kind);
    LaneGroup group;
    group.lanes = {};
    // In 32 bits, which vectorises well: a stretch is far shorter than that.
    const auto room =
        static_cast<std::uint32_t>(stretch.bytes >= request.bytes ? stretch.bytes - request.bytes + 1 : 0);
    const auto physical = static_cast<std::uint32_t>(stretch.physical);
    for (unsigned first = 0; first < context.row_lanes; first += kChunk) {
      std::uint32_t inside = 0;
      const std::uint64_t* chunk = pointers.data() + first;
      std::uint32_t* offsets = group.offset.data() + first;
      for (unsigned lane = 0; lane < kChunk; ++lane) {
        const std::uint64_t distance = chunk[lane] - stretch.pointer;
        const auto low = static_cast<std::uint32_t>(distance),
                   high = static_cast<std::uint32_t>(distance >> 32);
        offsets[lane] = low;
        inside |= kLaneBit[lane] &
                  -std::uint32_t((low < room) & ((high | ((low + physical) & (request.bytes - 1))) == 0));
      }
      group.lanes.bits |= std::uint64_t{inside} << first;
    }
    group.lanes &= rest;
    if (!group.lanes.has(lead)) {
      report_bad_access(context, step, lead, pointers[lead], request);
      faulted |= LaneMask::only(lead);
      rest -= LaneMask::only(lead);
      continue;
    }
    group.data = stretch.data;
    group.word_stride = 4;
    if (stretch.space == Space::Local) {
      group.word_stride = 4 * context.row_lanes;
      for (const unsigned lane : group.lanes) {
        const std::uint32_t in_stack = group.offset[lane] + physical;
        group.offset[lane] = in_stack / 4 * group.word_stride + 4 * lane + in_stack % 4;
      }
    } else if (request.kind == AccessKind::Store) {
      ++context.device.changes;
    }
    move(group);
    if (context.records_accesses && request.is_counted && stretch.is_counted)
      record_access(context, first_access, request, stretch, group.lanes, pointers);
    rest -= group.lanes;
  }
  return faulted;
}

}  // namespace warpwalk
