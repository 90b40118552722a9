#include "core/preset/problems.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/preset/fields.h"

namespace warpwalk {
namespace {

// The model keeps a tag for each line, and the state of each resident thread.
constexpr std::uint64_t kMostCacheLines = 8U << 20, kMostResidentThreads = 4U << 20,
                        kMostSharedBytes = 1U << 30;

void add_cache_problems(const Preset& preset, std::string_view key, const CacheSpec& cache,
                        std::vector<FieldProblem>& problems) {
  const auto path = [&](std::string_view field) { return fmt::format("memory.{}.{}", key, field); };
  const auto require = [&](bool holds, std::string_view field, std::string_view other,
                           std::string_view rule) {
    if (!holds) problems.push_back({{path(field), path(other)}, fmt::format("`{}` {}", path(field), rule)});
  };
  require(cache.sector_bytes <= cache.line_bytes, "sector_bytes", "line_bytes", "must not exceed the line");
  if (cache.bytes == 0) return;
  require(cache.bytes >= cache.line_bytes, "bytes", "line_bytes", "must be 0 or at least one line");
  require(cache.latency > 0, "latency", "bytes", "must be at least 1 for a cache that exists");
  require(cache.bytes_per_cycle > 0, "bytes_per_cycle", "bytes",
          "must be at least 1 for a cache that exists");
  const std::uint64_t instances =
      cache.shared_by == 0 ? 1 : divide_up(preset.multiprocessors, cache.shared_by);
  if (const std::uint64_t lines = instances * (cache.bytes / cache.line_bytes); lines > kMostCacheLines)
    problems.push_back({{path("bytes"), path("line_bytes"), path("shared_by"), "multiprocessors"},
                        fmt::format("`{}` comes to {} lines over the whole chip, and the model holds {}",
                                    path("bytes"), with_commas(lines), with_commas(kMostCacheLines))});
}

}  // namespace

std::vector<FieldProblem> preset_problems(const Preset& preset) {
  std::vector<FieldProblem> problems;
  for (const Field& field : preset_fields())
    if (field.is_numeric() && number_of(preset, field) < field.least)
      problems.push_back(
          {{std::string(field.path)},
           fmt::format("`{}` is missing; state it, or start from another preset with `extends:`",
                       field.path)});
  if (!problems.empty()) return problems;

  const auto require = [&](bool holds, std::vector<std::string> fields, std::string_view rule) {
    if (holds) return;
    std::string cause = fmt::format("`{}` {}", fields.front(), rule);
    problems.push_back({std::move(fields), std::move(cause)});
  };
  const MemorySpec& memory = preset.memory;
  const std::uint64_t count = preset.multiprocessors;
  require(preset.clusters <= count, {"clusters", "multiprocessors"}, "must not exceed `multiprocessors`");
  require(preset.dies <= preset.clusters, {"dies", "clusters"}, "must not exceed `clusters`");
  require(!preset.has(Feature::Doubles) || preset.multiprocessor.fp64_lanes > 0,
          {"multiprocessor.fp64_lanes", "features"},
          "must be at least 1 on a chip with the feature `doubles`");
  require(preset.banks.interleave_bytes <= preset.banks.width_bytes,
          {"banks.interleave_bytes", "banks.width_bytes"}, "must not exceed `banks.width_bytes`");
  require(count * preset.occupancy.warp_slots * preset.multiprocessor.warp_width <= kMostResidentThreads,
          {"multiprocessors", "occupancy.warp_slots", "multiprocessor.warp_width"},
          fmt::format("times the threads in each is more than the {} that the model holds",
                      with_commas(kMostResidentThreads)));
  require(count * preset.occupancy.shared_bytes <= kMostSharedBytes,
          {"occupancy.shared_bytes", "multiprocessors"},
          fmt::format("comes to more than {} over the whole chip, which the model does not hold",
                      format_bytes(kMostSharedBytes)));
  require(memory.pool_bytes == 0 || memory.pool_bytes >= preset.occupancy.shared_bytes,
          {"memory.pool_bytes", "occupancy.shared_bytes"}, "must be 0 or at least `occupancy.shared_bytes`");
  require(memory.carve_outs.empty() || std::ranges::max(memory.carve_outs) <= preset.occupancy.shared_bytes,
          {"memory.carve_outs", "occupancy.shared_bytes"}, "must not exceed `occupancy.shared_bytes`");
  require(memory.carve_out == 0 || std::ranges::count(memory.carve_outs, memory.carve_out) > 0,
          {"memory.carve_out", "memory.carve_outs"},
          "must be 0 or one of `memory.carve_outs`, which are " +
              value_text(preset, *find_field("memory.carve_outs")));
  for (const auto& [key, member] : kCaches) add_cache_problems(preset, key, memory.*member, problems);
  return problems;
}

}  // namespace warpwalk
