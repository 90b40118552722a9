#include "core/exec/warp.h"

#include <algorithm>

#include "core/exec/launch.h"

namespace warpwalk {

LaneMask Warp::lanes_at(std::uint32_t path) const {
  LaneMask lanes = paths[path].lanes;
  for (std::size_t later = path + 1; later < paths.size(); ++later)
    if (paths[later].parent == path) lanes -= paths[later].lanes;
  return lanes;
}

void Block::start(const Plan& plan, std::uint64_t block_number) {
  const ptx::Function& kernel = plan.program().functions[0];
  const std::size_t lanes = row_lanes(plan.warp_width);
  number = block_number;
  position = plan.launch.grid.position_of(block_number);
  threads_alive = plan.threads_per_block;
  barriers = {};
  shared.assign(plan.shared_bytes, std::byte{0});
  warps.resize(plan.warps_per_block);
  for (std::uint32_t index = 0; index < warps.size(); ++index) {
    Warp& warp = warps[index];
    warp.present = warp.alive =
        LaneMask::first(std::min(plan.warp_width, plan.threads_per_block - index * plan.warp_width));
    warp.paths.assign(1, {.lanes = warp.present});
    warp.current = 0;
    warp.narrow.assign(kernel.rows[0] * lanes, 0);
    warp.wide.assign(kernel.rows[1] * lanes, 0);
    warp.predicates.assign(kernel.rows[2], {});
    warp.stack.assign(kernel.frame_bytes / 4 * lanes, 0);
    warp.carry = {};
    warp.progress = {};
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
  std::uint64_t bytes = sizeof(Block) + shared.size();
  for (const Warp& warp : warps)
    bytes += sizeof warp + warp.paths.size() * sizeof(Path) + 4 * (warp.narrow.size() + warp.stack.size()) +
             8 * (warp.wide.size() + warp.predicates.size());
  return bytes;
}

}  // namespace warpwalk
