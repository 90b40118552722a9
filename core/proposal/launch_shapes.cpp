#include "core/proposal/launch_shapes.h"

#include <algorithm>
#include <bit>

namespace warpwalk {
namespace {

using ptx::Special;

// The sides of the kernel's first shared array, outermost first.
std::vector<std::uint32_t> tile_of(const Kernel& kernel) {
  for (const ptx::SharedVariable& shared : kernel.program.shared) {
    const auto variable = std::ranges::find(kernel.compiled->statics, shared.symbol, &StaticVariable::symbol);
    if (shared.is_dynamic || variable == kernel.compiled->statics.end()) continue;
    std::vector<std::uint32_t> sides;
    for (const DataType* type = variable->type.get();
         type && type->kind == DataType::Kind::Array && type->element && type->element->bytes > 0;
         type = type->element.get())
      sides.push_back(static_cast<std::uint32_t>(type->bytes / type->element->bytes));
    if (!sides.empty()) return sides;
  }
  return {};
}

bool needs_whole_warps(const ptx::Program& program) {
  return std::ranges::any_of(program.instructions, [](const ptx::Instruction& instruction) {
    return instruction.kind == ptx::Kind::Exchange || instruction.has("aligned");
  });
}

// Code that numbers a block's threads, such as `thread_rank()`, reads all three axes but needs only one.
int rank_of(const ptx::Program& program) {
  if (program.reads(Special::ThreadZ) && program.reads(Special::BlockSizeY) &&
      !program.reads(Special::BlockZ))
    return program.reads(Special::BlockY) ? 2 : 1;
  return program.reads(Special::ThreadZ) ? 3 : program.reads(Special::ThreadY) ? 2 : 1;
}

// The block that fills the shared tile, and its near relations.
std::vector<Dim3> blocks_for_tile(const std::vector<std::uint32_t>& tile, int rank) {
  if (tile.empty()) return {};
  const std::uint32_t side = std::bit_floor(std::ranges::min(tile));
  if (side == 0) return {};
  if (rank == 1 && tile.size() == 2) return {{side * side}};
  if (rank == 1 && tile.size() == 1 && side > 32) return {{side}, {tile[0]}, {side / 2}};
  if (rank == 3 && tile.size() == 3) return {{side, side, side}, {tile[2], tile[1], tile[0]}};
  const std::uint32_t across = tile.size() == 1 ? 1U << (std::bit_width(side) - 1) / 2 : side;
  if (rank != 2 || across < 4) return {};
  if (tile.size() != 2) return {{across, across}, {across, across / 4}};
  // Its sides may include a halo or padding, or not.
  return {{std::bit_floor(tile[1]), std::bit_floor(tile[0])},
          {tile[1], tile[0]},
          {across, across},
          {across, across / 4}};
}

// Before it comes to one thread, a block may be as small as the shared tile.
std::vector<Dim3> usual_blocks(int rank, std::uint32_t warp_width, const std::vector<std::uint32_t>& tile) {
  if (rank == 3) return {{4, 4, 4}, {8, 4, 4}, {8, 8, 8}, {2, 2, 2}};
  if (rank == 2) return {{8, 8}, {4, 4}, {16, 16}, {32, 8}, {32, 32}};
  return {{std::max(64U, 2 * warp_width)},
          {256},
          {128},
          {64},
          {32},
          {512},
          {1024},
          {16},
          {8},
          {tile.empty() ? 1 : std::min(tile[0], 8U)},
          {1}};
}

std::uint32_t blocks_down(const Kernel& kernel, int rank, Dim3 block, std::uint32_t data_width) {
  if (!kernel.program.reads(Special::BlockY)) return 1;
  // A block that is flatter than its tile still covers a square of the data.
  if (rank == 1 || !tile_of(kernel).empty() || !kernel.program.reads(Special::BlockSizeY)) return 2;
  return std::max(data_width / block.y, 1U);
}

}  // namespace

bool assumes_block_size(const Kernel& kernel) {
  return !kernel.program.reads(Special::BlockSizeX) || !tile_of(kernel).empty();
}

std::vector<Dim3> blocks_to_try(const Kernel& kernel, const std::optional<WrittenLaunch>& written) {
  const ptx::Program& program = kernel.program;
  const std::uint32_t warp_width = kernel.preset->multiprocessor.warp_width;
  if (program.required_block) return {*program.required_block};
  if (!program.reads(Special::ThreadX) && !program.reads(Special::ThreadY) &&
      !program.reads(Special::ThreadZ) && !program.reads(Special::Lane))
    return {Dim3{needs_whole_warps(program) ? warp_width : 1}};
  const std::vector<std::uint32_t> tile = tile_of(kernel);
  const int rank = rank_of(program);
  std::vector<Dim3> candidates = blocks_for_tile(tile, rank);
  std::ranges::copy(usual_blocks(rank, warp_width, tile), std::back_inserter(candidates));
  // Where any block will do, a small one keeps the data readable.
  if (written && written->block && written->block->volume() <= kernel.preset->limits.threads_per_block)
    candidates.insert(candidates.begin() + (assumes_block_size(kernel) ? 0 : 1), *written->block);
  std::vector<Dim3> blocks;
  for (const Dim3 block : candidates) {
    const bool allowed =
        block.volume() != 0 && (program.max_threads == 0 || block.volume() <= program.max_threads);
    if (allowed && std::ranges::count(blocks, block) == 0) blocks.push_back(block);
  }
  return blocks.empty() ? std::vector{Dim3{}} : blocks;
}

std::vector<LaunchShape> shapes_to_try(const Kernel& kernel, Dim3 block,
                                       const std::optional<WrittenLaunch>& written) {
  constexpr std::uint32_t kUsualSide = 16, kSmallBlock = 64;
  const ptx::Program& program = kernel.program;
  const int rank = rank_of(program);
  const bool deep = rank == 3 || program.reads(Special::BlockZ);
  const bool tall = rank > 1 || program.reads(Special::BlockY);
  std::uint32_t across = tall || deep || block.x > kSmallBlock ? 2 : 4;
  if (block.volume() == 1 && !tall && !deep) across = kUsualSide;
  if (!program.reads(Special::BlockX) || (written && written->grid == Dim3{})) across = 1;
  const Dim3 grid{across, blocks_down(kernel, rank, block, across * block.x),
                  program.reads(Special::BlockZ) ? 2U : 1U};
  const std::uint32_t width = across * block.x == 1 && !tall ? kUsualSide : across * block.x;
  std::vector<LaunchShape> shapes;
  const auto add = [&](std::uint32_t length, std::uint32_t side) {
    const Dim3 extent{length, tall ? length : 1, deep ? grid.z * block.z : 1};
    const auto is_same = [&](const LaunchShape& other) {
      return other.extent == extent && other.side == side;
    };
    if (std::ranges::none_of(shapes, is_same)) shapes.push_back({grid, block, extent, side});
  };
  // Only trials can find how much data a thread takes: an element, several, a row or a tile.
  add(width, tall ? width : kUsualSide);
  for (const std::uint32_t side : {16, 32, 8, 64, 4, 128, 256}) add(side, side);
  if (!tall)
    for (const std::uint32_t each : {2, 4, 8, 16}) add(width * each, kUsualSide);
  return shapes;
}

}  // namespace warpwalk
