#include "core/exec/warp.h"

#include <algorithm>

#include "core/base/packing.h"
#include "core/exec/launch.h"

namespace warpwalk {
namespace {

template <class AnyWarp, class Visit>
void for_each_vector(AnyWarp& warp, Visit visit) {
  visit(warp.paths);
  visit(warp.narrow);
  visit(warp.wide);
  visit(warp.predicates);
  visit(warp.stack);
}

}  // namespace

LaneMask Warp::lanes_at(std::uint32_t path) const {
  LaneMask lanes = paths[path].lanes;
  for (std::size_t later = path + 1; later < paths.size(); ++later)
    if (paths[later].parent == path) lanes -= paths[later].lanes;
  return lanes;
}

void Warp::make_room(const ptx::Function& function, const CallFrame& frame, unsigned row_lanes) {
  const auto grow = [](auto& values, std::size_t bytes) {
    values.resize(std::max(values.size(), bytes / sizeof values[0]));
  };
  const auto rows = [&](unsigned bank) { return std::size_t{frame.first_row[bank]} + function.rows[bank]; };
  grow(narrow, rows(0) * 4 * row_lanes);
  grow(wide, rows(1) * 8 * row_lanes);
  grow(predicates, rows(2) * sizeof(LaneMask));
  grow(stack, std::size_t{frame.stack + function.frame_bytes} / 4 * 4 * row_lanes);
}

void Block::start(const Plan& plan, std::uint64_t block_number) {
  number = block_number;
  position = plan.launch.grid.position_of(block_number);
  threads_alive = plan.launch.size_of_block_at(position).volume();
  barriers = {};
  last_released = 0;
  shared.assign(plan.shared_bytes, std::byte{0});
  warps.resize(plan.warps_per_block);
  for (std::uint32_t index = 0; index < warps.size(); ++index) {
    Warp& warp = warps[index];
    const LaneMask present = LaneMask::first(
        std::min(plan.warp_width, threads_alive - std::min(threads_alive, index * plan.warp_width)));
    static_cast<WarpHeader&>(warp) = {.present = present, .alive = present};
    for_each_vector(warp, [](auto& values) { values.clear(); });
    if (present.any()) warp.paths.push_back({.lanes = present});
    warp.make_room(plan.program().functions[0], {}, row_lanes(plan.warp_width));
  }
}

void Block::pack(Packing& packing) const {
  packing.add<BlockHeader>(*this);
  packing.add_all(shared);
  for (const Warp& warp : warps) {
    packing.add<WarpHeader>(warp);
    for_each_vector(warp, [&](const auto& values) { packing.add_all(values); });
  }
}

void Block::unpack(Unpacking& unpacking, std::uint32_t warp_count) {
  unpacking.get<BlockHeader>(*this);
  unpacking.get_all(shared);
  warps.resize(warp_count);
  for (Warp& warp : warps) {
    unpacking.get<WarpHeader>(warp);
    for_each_vector(warp, [&](auto& values) { unpacking.get_all(values); });
  }
}

void add_to(Digest& digest, const Warp& warp) {
  for (const Path& path : warp.paths)
    for (const std::uint64_t field :
         {std::uint64_t{path.pc} << 32 | path.join, path.lanes.bits,
          std::uint64_t{path.parent} << 8 | static_cast<std::uint8_t>(path.state)})
      digest.add(field);
  digest.add(warp.current);
  digest.add(warp.carry.bits);
  digest.add_all(warp.narrow);
  digest.add_all(warp.wide);
  digest.add_all(warp.predicates);
  digest.add_all(warp.stack);
}

void Block::add_to(Digest& digest) const {
  digest.add(number);
  digest.add_all(barriers);
  digest.add_all(shared);
  for (const Warp& warp : warps) warpwalk::add_to(digest, warp);
}

std::uint64_t Block::bytes_held() const {
  std::uint64_t bytes = sizeof(Block) + shared.size() + std::span(warps).size_bytes();
  for (const Warp& warp : warps)
    for_each_vector(warp, [&](const auto& values) { bytes += std::span(values).size_bytes(); });
  return bytes;
}

}  // namespace warpwalk
