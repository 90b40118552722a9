#include "render/stage/chip/floor_plan.h"

namespace warpwalk {
namespace {

constexpr float kGroupCacheHeight = 17;

// The share of `total` that falls to part `index` of `parts`.
std::size_t share_of(std::size_t total, std::size_t index, std::size_t parts) {
  return total * (index + 1) / parts - total * index / parts;
}

bool is_grouped(const CacheSpec& cache, const Preset& preset) {
  return cache.bytes != 0 && cache.shared_by > 1 && cache.shared_by < preset.multiprocessors;
}

void place_cluster(FloorPlan& plan, const Preset& preset, Rect area, std::size_t count) {
  const std::size_t most = divide_up(preset.multiprocessors, preset.clusters);
  const bool dense = preset.multiprocessors > 40;
  if (preset.clusters > preset.dies) {
    plan.clusters.push_back(area);
    area = area.inset(preset.dies > 1 ? 1.5F : 4);
    if (preset.dies == 1) area.cut_top(15);
  }
  for (const Level level : {Level::Middle, Level::Texture})
    if (is_grouped(spec_of(preset, level), preset) && area.h > 4 * kGroupCacheHeight)
      plan.group_caches.push_back({level, area.cut_bottom(kGroupCacheHeight, 3)});
  const Grid grid = Grid::fitting(area, most,
                                  most <= 4 ? 0.8F
                                  : dense   ? 1
                                            : 1.3F,
                                  preset.multiprocessors <= 8 ? 11
                                  : dense                     ? 2
                                                              : 4);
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

}  // namespace

const CacheSpec& spec_of(const Preset& preset, Level level) {
  switch (level) {
    case Level::Constant:
      return preset.memory.constant;
    case Level::Texture:
      return preset.memory.texture;
    case Level::Middle:
      return preset.memory.middle;
    case Level::L2:
      return preset.memory.l2;
    case Level::L3:
      return preset.memory.l3;
    default:
      return preset.memory.l1;
  }
}

std::size_t FloorPlan::port_of(std::size_t multiprocessor) const {
  const float x = multiprocessors[multiprocessor].centre().x;
  return std::ranges::min_element(ports, {}, [x](Point port) { return std::abs(port.x - x); }) -
         ports.begin();
}

FloorPlan plan_floor(const Preset& preset, Rect area) {
  std::vector<Level> levels;
  if (preset.memory.l2.bytes != 0 && !(preset.dies > 1 && is_grouped(preset.memory.l2, preset)))
    levels.push_back(Level::L2);
  if (preset.memory.l3.bytes != 0) levels.push_back(Level::L3);
  const bool roomy = preset.multiprocessors <= 4 && levels.size() < 2;
  const float wire = area.h * (roomy ? 0.074F : levels.size() < 2 ? 0.052F : 0.04F);

  FloorPlan plan;
  plan.bypasses_caches = levels.empty() || !preset.memory.l2_caches_global;
  plan.dispatcher = area.cut_top(roomy ? 56 : 48, wire * (roomy ? 1 : 0.7F));
  plan.dram = area.cut_bottom(roomy ? 52 : 46, plan.bypasses_caches ? wire * 0.7F : wire);
  for (std::size_t i = levels.size(); i-- > 0;) {
    Rect bar = area.cut_bottom(roomy ? 54 : 42, plan.bypasses_caches ? wire * 0.7F
                                                : i == 0             ? wire * 1.15F
                                                                     : wire);
    bar = bar.with_width(bar.w * (i == 0 ? 0.74F : 0.86F));
    plan.chip_caches.insert(plan.chip_caches.begin(), {levels[i], bar});
  }
  plan.field = area;
  place_field(plan, preset);
  // A cache that global memory passes by stands between two wires.
  for (FloorPlan::CachePlace& cache : plan.chip_caches) {
    if (!plan.bypasses_caches) break;
    const std::size_t next = plan.ports.size() / 2;
    const float left = next == 0 ? area.x : plan.ports[next - 1].x;
    cache.area = Rect{left, cache.area.y, plan.ports[next].x - left, cache.area.h}.inset(10, 0);
  }
  return plan;
}

}  // namespace warpwalk
