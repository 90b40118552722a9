#include "core/preset/edit.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrases.h"
#include "core/base/yaml.h"

namespace warpwalk {
namespace {

// The model keeps a tag for each line, and the state of each resident thread.
constexpr std::uint64_t kMostCacheLines = 8U << 20, kMostResidentThreads = 4U << 20,
                        kMostSharedBytes = 1U << 30;

constexpr std::pair<std::string_view, CacheSpec MemorySpec::*> kCaches[] = {
    {"l1", &MemorySpec::l1},           {"constant", &MemorySpec::constant},
    {"texture", &MemorySpec::texture}, {"middle", &MemorySpec::middle},
    {"l2", &MemorySpec::l2},           {"l3", &MemorySpec::l3}};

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

std::uint32_t default_carve_out(const MemorySpec& memory) {
  return memory.carve_out != 0 || memory.carve_outs.empty() ? memory.carve_out
                                                            : std::ranges::min(memory.carve_outs);
}

class Settler {
 public:
  Settler(Preset& preset, const Preset& before, std::span<const Field* const> stated)
      : preset_(preset), before_(before), stated_(stated) {}

  void settle() {
    follow("clusters", std::min(preset_.clusters, preset_.multiprocessors));
    follow("dies", std::min(preset_.dies, preset_.clusters));
    follow("banks.interleave_bytes", std::min(preset_.banks.interleave_bytes, preset_.banks.width_bytes));
    follow("banks.width_bytes", std::max(preset_.banks.interleave_bytes, preset_.banks.width_bytes));
    if (preset_.has(Feature::Doubles))
      follow("multiprocessor.fp64_lanes", std::max(preset_.multiprocessor.fp64_lanes, 1U));
    if (!preset_.multiprocessor.separate_int_lanes && stated("multiprocessor.fp32_lanes") &&
        before_.multiprocessor.int_lanes == before_.multiprocessor.fp32_lanes)
      follow("multiprocessor.int_lanes", preset_.multiprocessor.fp32_lanes);
    settle_shared_memory();
    settle_pool();
    for (const auto& [key, member] : kCaches)
      settle_cache(key, preset_.memory.*member, before_.memory.*member);
  }

 private:
  [[nodiscard]] bool stated(std::string_view path) const {
    return std::ranges::find(stated_, path, &Field::path) != stated_.end();
  }

  void follow(std::string_view path, std::uint64_t whole) {
    const Field& field = *find_field(path);
    const auto value = static_cast<double>(whole);
    if (stated(path) || number_of(preset_, field) == value) return;
    store_number(preset_, field, value);
    set_source(preset_, path, kEstimate);
  }

  // A new amount of shared memory keeps what the L1 had beside it.
  void settle_shared_memory() {
    const std::uint32_t now = preset_.occupancy.shared_bytes, was = before_.occupancy.shared_bytes;
    if (now == was) return;
    const std::uint32_t reserved = preset_.occupancy.shared_reserved;
    if (before_.limits.shared_bytes_per_block + 1024 >= was)
      follow("limits.shared_bytes_per_block", now - std::min(now, reserved));
    MemorySpec& memory = preset_.memory;
    if (memory.pool_bytes < was || memory.pool_bytes == 0 || stated("memory.carve_outs")) return;
    std::erase_if(memory.carve_outs, [&](std::uint32_t size) { return size >= now; });
    memory.carve_outs.push_back(now);
    set_source(preset_, "memory.carve_outs", kEstimate);
    follow("memory.pool_bytes", memory.pool_bytes - was + now);
    if (memory.carve_out != 0) follow("memory.carve_out", now);
  }

  // An L1 that is given a size of its own no longer shares a pool.
  void settle_pool() {
    const MemorySpec& memory = preset_.memory;
    if (memory.pool_bytes == 0) return;
    const std::uint32_t left = memory.pool_bytes - std::min(memory.pool_bytes, default_carve_out(memory));
    follow("memory.l1.bytes", left);
    if (memory.l1.bytes != left) follow("memory.pool_bytes", 0);
  }

  // A cache that the chip lacked starts with figures in proportion to its neighbours'.
  void settle_cache(std::string_view key, CacheSpec& cache, const CacheSpec& was) {
    const auto path = [&](std::string_view field) { return fmt::format("memory.{}.{}", key, field); };
    follow(path("sector_bytes"), std::min(cache.sector_bytes, cache.line_bytes));
    follow(path("line_bytes"), std::max(cache.sector_bytes, cache.line_bytes));
    if (cache.bytes == 0 || was.bytes != 0) return;
    const bool chip_wide = key == "l2" || key == "l3";
    if (cache.name.empty())
      cache.name = key.size() == 2 ? fmt::format("L{}", key[1]) : fmt::format("{} cache", key);
    if (cache.latency == 0)
      follow(path("latency"), chip_wide ? preset_.dram.latency * 2 / 3 + 1 : preset_.latency.shared);
    if (cache.bytes_per_cycle == 0)
      follow(path("bytes_per_cycle"),
             std::min(preset_.memory.port_bytes_per_cycle * (chip_wide ? preset_.multiprocessors : 2),
                      1'000'000U));
    if (chip_wide) follow(path("shared_by"), 0);
    if (key == "l1") follow("memory.l1_caches_global", 1);
  }

  Preset& preset_;
  const Preset& before_;
  std::span<const Field* const> stated_;
};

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
          "times the threads in each is more than the 4,194,304 that the model holds");
  require(count * preset.occupancy.shared_bytes <= kMostSharedBytes,
          {"occupancy.shared_bytes", "multiprocessors"},
          "comes to more than 1 GiB over the whole chip, which the model does not hold");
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

void settle_dependents(Preset& preset, const Preset& before, std::span<const Field* const> stated) {
  Settler(preset, before, stated).settle();
}

void set_source(Preset& preset, std::string_view field, std::string_view source) {
  const auto found = std::ranges::find(preset.provenance, field, &Provenance::field);
  if (found != preset.provenance.end())
    found->source = source;
  else
    preset.provenance.push_back({std::string(field), std::string(source)});
}

Preset with_number(const Preset& preset, const Field& field, double value) {
  if (!field.is_numeric())
    throw InputError({}, fmt::format("`{}` is not a number, a switch or a choice", field.path));
  check_number(field, value);
  Preset changed = preset;
  if (number_of(preset, field) == value) return changed;
  store_number(changed, field, value);
  set_source(changed, field.path, kUserSource);
  const Field* const stated[] = {&field};
  settle_dependents(changed, preset, stated);
  if (const auto problems = preset_problems(changed); !problems.empty())
    throw InputError({}, problems.front().cause);
  return changed;
}

std::string preset_file_text(const Preset& preset, const Preset& base, std::string_view base_name) {
  std::vector<const Field*> stated;
  Preset reread = base;
  const auto state_differences = [&] {
    for (const Field& field : preset_fields())
      if (value_text(preset, field) != value_text(reread, field) && std::ranges::count(stated, &field) == 0)
        stated.push_back(&field);
  };
  state_differences();
  // Reading settles the fields that a file leaves out, so one that must stay as it was is stated too.
  reread = preset;
  settle_dependents(reread, base, stated);
  state_differences();
  std::ranges::sort(stated);

  std::string text = fmt::format("format: 1\nextends: {}\n", yaml::quote(base_name));
  for (const Field* field : stated) {
    const std::string value = value_text(preset, *field);
    text +=
        fmt::format("{}: {}\n", field->path, field->kind() == FieldKind::Text ? yaml::quote(value) : value);
  }
  return text;
}

}  // namespace warpwalk
