#include "core/exec/context.h"

#include <algorithm>

#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

using ptx::Bank;
using ptx::Special;

struct ThreadPlace {
  const Plan& plan;
  const Block& block;
  std::uint32_t warp;
  const CallFrame& frame;
  Cycle now;
};

std::uint32_t component(Dim3 sizes, Special special, Special x) {
  return special == x ? sizes.x : static_cast<int>(special) == static_cast<int>(x) + 1 ? sizes.y : sizes.z;
}

bool differs_by_lane(Special special) {
  return special <= Special::ThreadZ || (special >= Special::Lane && special <= Special::LanesFrom);
}

std::uint64_t special_value(const ThreadPlace& at, const ptx::Operand& operand, unsigned lane) {
  const Special special = operand.special;
  const Launch& launch = at.plan.launch;
  if (special <= Special::ThreadZ)
    return component(at.plan.thread_positions[at.warp * at.plan.warp_width + lane], special,
                     Special::ThreadX);
  if (special <= Special::BlockSizeZ) return component(launch.block, special, Special::BlockSizeX);
  if (special <= Special::BlockZ) return component(at.block.position, special, Special::BlockX);
  if (special <= Special::GridZ) return component(launch.grid, special, Special::GridX);
  const LaneMask all = LaneMask::first(at.plan.warp_width);
  switch (special) {
    case Special::Lane:
      return lane;
    case Special::LanesEqual:
      return LaneMask::only(lane).bits;
    case Special::LanesBelow:
      return LaneMask::first(lane).bits;
    case Special::LanesUpTo:
      return LaneMask::first(lane + 1).bits;
    case Special::LanesAbove:
      return (all - LaneMask::first(lane + 1)).bits;
    case Special::LanesFrom:
      return (all - LaneMask::first(lane)).bits;
    case Special::Warp:
      return at.block.slot % at.plan.occupancy.blocks_per_multiprocessor * at.plan.warps_per_block + at.warp;
    case Special::WarpSlots:
      return at.plan.preset().occupancy.warp_slots;
    case Special::Multiprocessor:
      return at.block.multiprocessor;
    case Special::Multiprocessors:
      return at.plan.preset().multiprocessors;
    case Special::Clock:
      return at.now;
    case Special::Nanoseconds:
      return at.now * 1000 / at.plan.preset().clock_mhz;
    case Special::DynamicSharedBytes:
      return launch.dynamic_shared_bytes;
    case Special::TotalSharedBytes:
      return at.plan.shared_bytes;
    case Special::Frame:
      return ptx::local_pointer(at.frame.stack + operand.value);
    default:
      return 0;
  }
}

}  // namespace

std::uint64_t read_operand(const Plan& plan, const Block& block, std::uint32_t warp, const CallFrame& frame,
                           const ptx::Operand& operand, unsigned lane) {
  if (operand.bank == Bank::Special) return special_value({plan, block, warp, frame, 0}, operand, lane);
  if (!operand.is_register())
    return operand.bank == Bank::PredicateLiteral ? (operand.value != 0) != operand.negated : operand.value;
  const Warp& state = block.warps[warp];
  const std::size_t row = frame.first_row[static_cast<unsigned>(operand.bank)] + operand.row;
  if (operand.bank == Bank::Predicate) return state.predicates[row].has(lane) != operand.negated;
  const bool is_wide = operand.bank == Bank::Wide;
  const std::size_t bytes = is_wide ? 8 : 4, start = (row * row_lanes(plan.warp_width) + lane) * bytes;
  std::uint64_t value = 0;
  std::memcpy(&value, std::as_bytes(std::span(is_wide ? state.wide : state.narrow)).data() + start, bytes);
  return value;
}

void Context::read(const ptx::Operand& operand, LaneValues& values) const {
  const Step::Row at = row_of(operand, row_lanes);
  if (operand.bank == Bank::Narrow || operand.bank == Bank::NarrowLiteral) {
    std::copy_n(row<std::uint32_t>(at), row_lanes, values.begin());
  } else if (operand.bank == Bank::Wide || operand.bank == Bank::WideLiteral) {
    std::copy_n(row<std::uint64_t>(at), row_lanes, values.begin());
  } else if (operand.bank != Bank::Special) {
    const LaneMask set = read_predicate(operand);
    for (unsigned lane = 0; lane < row_lanes; ++lane) values[lane] = set.has(lane);
  } else {
    const ThreadPlace place{plan, *block, warp_index, frame, now};
    std::fill_n(values.begin(), row_lanes, special_value(place, operand, 0));
    if (differs_by_lane(operand.special))
      for (unsigned lane = 1; lane < width; ++lane) values[lane] = special_value(place, operand, lane);
  }
}

void Context::write(const ptx::Operand& operand, const LaneValues& values) const {
  const Step::Row at = row_of(operand, row_lanes);
  const auto copy_to = [&](auto* target) {
    if (lanes == LaneMask::first(row_lanes))
      std::copy_n(values.begin(), row_lanes, target);
    else
      for (const unsigned lane : lanes) target[lane] = values[lane];
  };
  if (operand.bank == Bank::Narrow) return copy_to(row<std::uint32_t>(at));
  if (operand.bank == Bank::Wide) return copy_to(row<std::uint64_t>(at));
  LaneMask set;
  for (const unsigned lane : lanes) set.bits |= (values[lane] & 1) << lane;
  write_predicate(operand, set);
}

LaneMask Context::read_predicate(const ptx::Operand& operand) const {
  const std::uint64_t bits = *row<std::uint64_t>(row_of(operand, row_lanes));
  return {operand.negated ? ~bits : bits};
}

void Context::write_predicate(const ptx::Operand& operand, LaneMask values) const {
  std::uint64_t& bits = *row<std::uint64_t>(row_of(operand, row_lanes));
  bits = (bits & ~lanes.bits) | (values.bits & lanes.bits);
}

Access& Context::new_access(Space space, AccessKind kind, std::uint32_t bytes) {
  if (access_count == accesses.size()) accesses.emplace_back();
  Access& access = accesses[access_count++];
  access.space = space;
  access.kind = kind;
  access.footprint.active = {};
  access.footprint.bytes = bytes;
  access.footprint.width = width;
  access.transactions.clear();
  access.passes = access.bytes_wanted = 0;
  return access;
}

void Context::report(const Step& step, unsigned lane, Fault fault) const {
  fault.block = block;
  fault.warp = warp_index;
  fault.lane = lane;
  fault.pc = step.instruction - plan.program().instructions.data();
  for (Observer* observer : audience.all) observer->on_fault(now, fault);
}

}  // namespace warpwalk
