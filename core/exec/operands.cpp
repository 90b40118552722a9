#include "core/exec/operands.h"

#include <cstring>

#include "core/exec/launch.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

using ptx::Bank;
using ptx::Special;

// `special` is `x`, or the y or z that follows it.
std::uint32_t component(Dim3 sizes, Special special, Special x) {
  return std::array{sizes.x, sizes.y, sizes.z}[static_cast<unsigned>(special) - static_cast<unsigned>(x)];
}

std::uint32_t cluster_value(const Clustering& clusters, std::uint64_t block, Special special) {
  if (special <= Special::ClusterZ)
    return component(clusters.count().position_of(clusters.cluster_of(block)), special, Special::ClusterX);
  if (special <= Special::ClustersZ) return component(clusters.count(), special, Special::ClustersX);
  if (special <= Special::InClusterZ)
    return component(clusters.size.position_of(clusters.rank_of(block)), special, Special::InClusterX);
  if (special <= Special::ClusterSizeZ) return component(clusters.size, special, Special::ClusterSizeX);
  return special == Special::ClusterRank ? clusters.rank_of(block) : clusters.blocks();
}

}  // namespace

std::uint64_t special_value(const WarpPlace& at, const ptx::Operand& operand, unsigned lane) {
  const Special special = operand.special;
  const Launch& launch = at.plan.launch;
  if (special <= Special::ThreadZ && launch.has_short_blocks())
    return component(
        launch.size_of_block_at(at.block.position).position_of(at.warp * at.plan.warp_width + lane), special,
        Special::ThreadX);
  if (special <= Special::ThreadZ)
    return component(at.plan.thread_positions[at.warp * at.plan.warp_width + lane], special,
                     Special::ThreadX);
  if (special <= Special::BlockSizeZ) return component(launch.block, special, Special::BlockSizeX);
  if (special <= Special::BlockZ) return component(at.block.position, special, Special::BlockX);
  if (special <= Special::GridZ) return component(launch.grid, special, Special::GridX);
  if (special >= Special::ClusterX && special <= Special::ClusterBlocks)
    return cluster_value(at.plan.clusters, at.block.number, special);
  if (special >= Special::BlockCutX && special <= Special::BlockCutZ)
    return component(launch.block, special, Special::BlockCutX) -
           component(launch.size_of_block_at(at.block.position), special, Special::BlockCutX);
  if (special >= Special::GridCutX && special <= Special::GridCutZ)
    return component(launch.cut, special, Special::GridCutX);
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

}  // namespace warpwalk
