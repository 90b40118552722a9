// What the blocks of a cluster do together: their barrier, and pointers into each other's shared memory.
#include "core/exec/addressing.h"

namespace warpwalk {
namespace {

using ptx::Async;
using ptx::Kind;

// Lanes that have exited count as having arrived.
std::uint32_t cluster_arrivals_of(const Warp& warp) {
  return warp.cluster_arrivals +
         (warp.at_cluster_barrier.any() && (warp.alive - warp.at_cluster_barrier).none() ? 1 : 0);
}

void arrive_at_cluster_barrier(Context& context, const Step& /*step*/) {
  Warp& warp = *context.warp;
  const auto settle = [&] {
    if (cluster_arrivals_of(warp) == warp.cluster_arrivals) return;
    ++warp.cluster_arrivals;
    warp.at_cluster_barrier = {};
  };
  settle();
  warp.at_cluster_barrier |= context.lanes;
  settle();
  ++context.device.changes;
}

// The result says whether to ask again.
void poll_cluster_barrier(Context& context, const Step& step) {
  const std::uint32_t needed =
      context.warp->cluster_arrivals + ((context.warp->at_cluster_barrier & context.lanes).any() ? 1 : 0);
  bool is_short = false;
  for (std::uint32_t rank = 0; rank < context.plan.clusters.blocks() && !is_short; ++rank)
    if (const Block* block = context.block_of_rank(rank))
      is_short = std::ranges::any_of(block->warps, [&](const Warp& warp) {
        return warp.alive.any() && cluster_arrivals_of(warp) < needed;
      });
  context.polls_in_vain = is_short;
  context.write_predicate(step.instruction->operands[0], is_short ? context.lanes : LaneMask{});
}

Handler bind_cluster_poll(Step& step, const Preset& /*preset*/) {
  step.polls = true;
  return poll_cluster_barrier;
}

void map_to_rank(Context& context, const Step& step) {
  LaneValues pointers, ranks;
  context.read(step.instruction->operands[1], pointers);
  context.read(step.instruction->operands[2], ranks);
  for (const unsigned lane : context.lanes)
    pointers[lane] = ptx::in_block_of_rank(pointers[lane], ranks[lane]);
  context.write(step.instruction->operands[0], pointers);
}

void rank_of_pointer(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (const unsigned lane : context.lanes) {
    const Address named = ptx::rank_bits_of(values[lane]) >> ptx::kSharedAddressBits;
    values[lane] = named != 0 ? named - 1 : context.plan.clusters.rank_of(context.block->number);
  }
  context.write(step.instruction->operands[0], values);
}

void elect_lane(Context& context, const Step& step) {
  LaneValues leader;
  leader.fill(context.lanes.lowest());
  context.write(step.instruction->operands[0], leader);
  context.write_predicate(step.instruction->operands[1], LaneMask::only(context.lanes.lowest()));
}

constexpr Operation kClusterOperations[] = {
    {{"barrier.cluster", Kind::Compute, "", "", "arrive release relaxed aligned",
      "Counts as arrived at the cluster's barrier, without waiting.", Async::ClusterArrive},
     always<arrive_at_cluster_barrier>,
     kControlCost},
    {{"barrier.wait", Kind::Compute, "p", "", "cluster acquire aligned",
      "Waits until every thread of the cluster has arrived.", Async::ClusterWait},
     bind_cluster_poll,
     kControlCost},
    {{"mapa", Kind::Compute, "dmu", "u32 u64", "shared::cluster",
      "Turns a pointer into shared memory into one to the same place in another block of the cluster."},
     always<map_to_rank>,
     kIntCost},
    {{"getctarank", Kind::Compute, "wm", "u32 u64", "shared::cluster",
      "Asks which block of the cluster a pointer points into."},
     always<rank_of_pointer>,
     kIntCost},
    {{"elect", Kind::Compute, "wpm", "", "sync", "Chooses one of the active lanes.", Async::Ordered},
     always<elect_lane>,
     kIntCost},
};

}  // namespace

std::span<const Operation> cluster_operations() { return kClusterOperations; }

}  // namespace warpwalk
