#include "render/stage/chip/floor_plan.h"

#include "render/stage/parts/levels.h"

namespace warpwalk {
namespace {

constexpr float kGroupCacheHeight = 17, kClusterNameHeight = 15;

// The share of `total` that falls to part `index` of `parts`.
std::size_t share_of(std::size_t total, std::size_t index, std::size_t parts) {
  return total * (index + 1) / parts - total * index / parts;
}

bool is_grouped(const CacheSpec& cache, const Preset& preset) {
  return cache.bytes != 0 && cache.shared_by > 1 && cache.shared_by < preset.multiprocessors;
}

// Every cluster gets the grid of the largest. A few tiles stand upright, and a great many are square.
Grid tile_grid(const Preset& preset, Rect area) {
  const std::size_t count = divide_up(preset.multiprocessors, preset.clusters);
  const bool dense = preset.multiprocessors > 40;
  float aspect = dense ? 1 : 1.3F;
  if (count <= 4) aspect = 0.8F;
  float gap = dense ? 2 : 4;
  if (preset.multiprocessors <= 8) gap = 11;
  return Grid::fitting(area, count, aspect, gap);
}

void place_cluster(FloorPlan& plan, const Preset& preset, Rect area, std::size_t count) {
  if (preset.clusters > preset.dies) {
    plan.clusters.push_back(area);
    area = area.inset(preset.dies > 1 ? 1.5F : 4);
    if (preset.dies == 1) area.cut_top(kClusterNameHeight);
  }
  for (const Level level : {Level::Middle, Level::Texture})
    if (is_grouped(spec_of(preset, level), preset) && area.h > 4 * kGroupCacheHeight)
      plan.group_caches.push_back({level, area.cut_bottom(kGroupCacheHeight, 3)});
  const Grid grid = tile_grid(preset, area);
  for (std::size_t i = 0; i < count; ++i) plan.multiprocessors.push_back(grid.cell(i));
}

void place_field(FloorPlan& plan, const Preset& preset) {
  const Grid dies = Grid::fitting(plan.field, preset.dies, 1.4F, 8);
  const std::size_t clusters = std::max(preset.clusters, preset.dies);
  std::size_t cluster = 0;
  Grid columns = dies;
  for (std::size_t die = 0; die < preset.dies; ++die) {
    Rect area = dies.cell(die);
    if (preset.dies > 1) {
      plan.dies.push_back(area);
      area = area.inset(4);
      if (is_grouped(preset.memory.l2, preset))
        plan.group_caches.push_back({Level::L2, area.cut_bottom(kGroupCacheHeight, 3)});
    }
    const std::size_t here = share_of(clusters, die, preset.dies);
    const Grid grid = Grid::fitting(area, here, 1.4F, preset.dies > 1 ? 2 : 7);
    if (preset.dies == 1) columns = grid;
    for (std::size_t i = 0; i < here; ++i, ++cluster)
      place_cluster(plan, preset, grid.cell(i), share_of(preset.multiprocessors, cluster, clusters));
  }
  if (clusters == 1) {
    for (const Rect& tile : plan.multiprocessors)
      if (tile.y == plan.multiprocessors.front().y)
        plan.ports.push_back({tile.centre().x, plan.field.bottom()});
  } else {
    for (std::size_t i = 0; i < columns.columns; ++i)
      plan.ports.push_back({columns.cell(i).centre().x, plan.field.bottom()});
  }
}

std::vector<Level> chip_wide_caches(const Preset& preset) {
  std::vector<Level> levels;
  const bool l2_on_each_die = preset.dies > 1 && is_grouped(preset.memory.l2, preset);
  if (preset.memory.l2.bytes != 0 && !l2_on_each_die) levels.push_back(Level::L2);
  if (preset.memory.l3.bytes != 0) levels.push_back(Level::L3);
  return levels;
}

// The bars above and below the field, which gets the rest.
void place_bars(FloorPlan& plan, const Preset& preset, Rect area) {
  struct Heights {
    float dispatcher, cache, dram;
    float wire;  // As a share of the whole.
  };
  constexpr Heights kRoomy{56, 54, 52, 0.074F}, kUsual{48, 42, 46, 0.052F}, kTwoCaches{48, 42, 46, 0.04F};
  const std::vector<Level> levels = chip_wide_caches(preset);
  const bool roomy = preset.multiprocessors <= 4 && levels.size() < 2;
  Heights heights = roomy ? kRoomy : kUsual;
  if (levels.size() >= 2) heights = kTwoCaches;
  const float wire = area.h * heights.wire, short_wire = wire * 0.7F;

  plan.bypasses_caches = levels.empty() || !preset.memory.l2_caches_global;
  plan.dispatcher = area.cut_top(heights.dispatcher, roomy ? wire : short_wire);
  plan.dram = area.cut_bottom(heights.dram, plan.bypasses_caches ? short_wire : wire);
  plan.chip_caches.resize(levels.size());
  for (std::size_t i = levels.size(); i-- > 0;) {
    const float wire_above = i == 0 ? wire * 1.15F : wire;
    const Rect bar = area.cut_bottom(heights.cache, plan.bypasses_caches ? short_wire : wire_above);
    plan.chip_caches[i] = {levels[i], bar.with_width(bar.w * (i == 0 ? 0.74F : 0.86F))};
  }
  plan.field = area;
}

// A cache that global memory passes by stands between two wires.
void stand_caches_aside(FloorPlan& plan) {
  const std::size_t next = plan.ports.size() / 2;
  const float left = next == 0 ? plan.field.x : plan.ports[next - 1].x;
  for (FloorPlan::CachePlace& cache : plan.chip_caches)
    cache.area = Rect{left, cache.area.y, plan.ports[next].x - left, cache.area.h}.inset(10, 0);
}

}  // namespace

std::size_t FloorPlan::port_of(std::size_t multiprocessor) const {
  const float x = multiprocessors[multiprocessor].centre().x;
  return std::ranges::min_element(ports, {}, [x](Point port) { return std::abs(port.x - x); }) -
         ports.begin();
}

FloorPlan plan_floor(const Preset& preset, Rect area) {
  FloorPlan plan;
  place_bars(plan, preset, area);
  place_field(plan, preset);
  if (plan.bypasses_caches) stand_caches_aside(plan);
  return plan;
}

}  // namespace warpwalk
