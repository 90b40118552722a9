#include "core/rules/occupancy.h"

#include <fmt/core.h>

#include <algorithm>

namespace warpwalk {
namespace {

// Larger needs fit nowhere, and clamping them keeps the arithmetic from wrapping.
constexpr std::uint64_t kHugeThreads = 1U << 24, kHugeBytes = 1ULL << 48;

void count_registers(const Preset& preset, const BlockNeeds& needs, Occupancy& result) {
  const OccupancyRule& rule = preset.occupancy;
  const std::uint64_t per_warp = std::uint64_t{needs.registers_per_thread} * preset.multiprocessor.warp_width;
  const std::uint64_t warps = result.warps_per_block;
  if (per_warp == 0) {
    result.by_registers = kNoLimit;
  } else if (rule.register_allocation == RegisterAllocation::PerBlock) {
    result.registers_per_block =
        round_up(round_up(warps, rule.warp_granularity) * per_warp, rule.register_unit);
    result.by_registers = rule.registers / result.registers_per_block;
  } else {
    const std::uint64_t allocated = round_up(per_warp, rule.register_unit);
    result.registers_per_block = allocated * warps;
    result.by_registers = rule.registers / allocated / rule.warp_granularity * rule.warp_granularity / warps;
  }
  if (needs.registers_per_thread > preset.limits.registers_per_thread) result.by_registers = 0;
}

std::uint32_t most_shared_bytes(const Preset& preset) {
  return preset.memory.carve_out != 0 ? preset.memory.carve_out : preset.occupancy.shared_bytes;
}

void count_shared_memory(const Preset& preset, const BlockNeeds& needs, Occupancy& result) {
  const OccupancyRule& rule = preset.occupancy;
  const std::uint64_t parameters = rule.parameters_in_shared ? needs.parameter_bytes : 0;
  const std::uint64_t bytes = std::min(needs.shared_bytes, kHugeBytes) + parameters + rule.shared_reserved;
  result.shared_bytes_per_block = round_up(bytes, rule.shared_unit);
  result.by_shared_memory = bytes == 0 ? kNoLimit : most_shared_bytes(preset) / result.shared_bytes_per_block;
  if (needs.shared_bytes > preset.limits.shared_bytes_per_block) result.by_shared_memory = 0;
}

void split_pool(const Preset& preset, Occupancy& result) {
  const MemorySpec& memory = preset.memory;
  result.carve_out = most_shared_bytes(preset);
  if (memory.carve_out == 0)
    for (const std::uint32_t size : memory.carve_outs)
      if (size >= result.shared_bytes_per_block * result.blocks_per_multiprocessor)
        result.carve_out = std::min(result.carve_out, size);
  result.l1_bytes = memory.pool_bytes != 0 ? memory.pool_bytes - result.carve_out : memory.l1.bytes;
}

std::string why_no_block_fits(const Preset& preset, const BlockNeeds& needs, const Occupancy& result) {
  const LaunchLimits& limits = preset.limits;
  if (needs.threads == 0) return "A block needs at least one thread.";
  if (needs.threads > limits.threads_per_block)
    return fmt::format("A block of {} threads is too large: the {} allows {}.", needs.threads, preset.name,
                       limits.threads_per_block);
  if (result.by_warps == 0)
    return fmt::format("A block of {} threads needs {} warp slots, and an SM of the {} has {}.",
                       needs.threads, result.warps_per_block, preset.name, preset.occupancy.warp_slots);
  if (needs.registers_per_thread > limits.registers_per_thread)
    return fmt::format("A thread needs {} registers, and the {} allows {}.", needs.registers_per_thread,
                       preset.name, limits.registers_per_thread);
  if (result.by_registers == 0)
    return fmt::format(
        "A block of {} threads with {} registers each does not fit, once rounded to whole allocation units, "
        "in the {} registers of an SM of the {}. Use smaller blocks.",
        needs.threads, needs.registers_per_thread, preset.occupancy.registers, preset.name);
  if (needs.shared_bytes > limits.shared_bytes_per_block)
    return fmt::format("A block needs {} bytes of shared memory, and the {} allows {}.", needs.shared_bytes,
                       preset.name, limits.shared_bytes_per_block);
  return fmt::format("A block takes {} bytes of shared memory in all, and an SM of the {} has {}.",
                     result.shared_bytes_per_block, preset.name, most_shared_bytes(preset));
}

std::optional<std::string> shape_refusal(const Preset& preset, std::string_view what, std::string_view parts,
                                         Dim3 shape, Dim3 most) {
  const struct {
    char axis;
    std::uint32_t size, most;
  } axes[] = {{'x', shape.x, most.x}, {'y', shape.y, most.y}, {'z', shape.z, most.z}};
  for (const auto& [axis, size, limit] : axes) {
    if (size == 0) return fmt::format("The {} is empty: its size in {} is 0.", what, axis);
    if (size > limit)
      return fmt::format("The {} has {} {} in {}, and the {} allows {}.", what, size, parts, axis,
                         preset.name, limit);
  }
  return std::nullopt;
}

}  // namespace

std::string_view limiter_key(Limiter limiter) {
  constexpr std::string_view kKeys[] = {"warps", "blocks", "registers", "shared_memory"};
  return kKeys[static_cast<std::size_t>(limiter)];
}

std::string_view limiter_name(Limiter limiter) {
  constexpr std::string_view kNames[] = {"warp slots", "block slots", "registers", "shared memory"};
  return kNames[static_cast<std::size_t>(limiter)];
}

Occupancy occupancy(const Preset& preset, const BlockNeeds& needs) {
  const OccupancyRule& rule = preset.occupancy;
  Occupancy result;
  result.registers_per_thread = needs.registers_per_thread;
  result.warps_per_block =
      divide_up(std::clamp<std::uint64_t>(needs.threads, 1, kHugeThreads), preset.multiprocessor.warp_width);
  const bool size_allowed = needs.threads != 0 && needs.threads <= preset.limits.threads_per_block;
  result.by_warps = size_allowed ? rule.warp_slots / result.warps_per_block : 0;
  const bool takes_slot = result.warps_per_block > 1 || rule.one_warp_blocks_take_slots;
  result.by_blocks = takes_slot ? rule.block_slots : rule.warp_slots;
  count_registers(preset, needs, result);
  count_shared_memory(preset, needs, result);

  const std::uint32_t allowed[] = {result.by_warps, result.by_blocks, result.by_registers,
                                   result.by_shared_memory};
  const auto* const fewest = std::ranges::min_element(allowed);
  result.limiter = static_cast<Limiter>(fewest - allowed);
  result.blocks_per_multiprocessor = *fewest;
  result.warps_per_multiprocessor = *fewest * result.warps_per_block;
  result.fraction = static_cast<double>(result.warps_per_multiprocessor) / rule.warp_slots;
  split_pool(preset, result);
  if (*fewest == 0) result.why_none = why_no_block_fits(preset, needs, result);
  return result;
}

std::optional<std::string> launch_refusal(const Preset& preset, Dim3 grid, Dim3 block, BlockNeeds needs) {
  if (auto refusal = shape_refusal(preset, "block", "threads", block, preset.limits.block)) return refusal;
  if (auto refusal = shape_refusal(preset, "grid", "blocks", grid, preset.limits.grid)) return refusal;
  needs.threads = block.volume();
  Occupancy result = occupancy(preset, needs);
  if (result.blocks_per_multiprocessor == 0) return std::move(result.why_none);
  return std::nullopt;
}

}  // namespace warpwalk
