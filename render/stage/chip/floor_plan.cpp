#include "render/stage/chip/floor_plan.h"

#include <utility>

#include "render/stage/chip/field_plan.h"

namespace warpwalk {
namespace {

std::vector<Level> chip_wide_caches(const Preset& preset, const FieldPlanner& field) {
  std::vector<Level> levels;
  if (preset.memory.l2.bytes != 0 && !field.is_near(Level::L2)) levels.push_back(Level::L2);
  if (preset.memory.l3.bytes != 0) levels.push_back(Level::L3);
  return levels;
}

FloorPlan::ChipCache cache_bar(const Preset& preset, Level level, Rect area, float gap) {
  const std::uint32_t parts = level == Level::L2 ? preset.floor.l2_parts : preset.floor.l3_parts;
  FloorPlan::ChipCache cache{level, area};
  for (std::uint32_t i = 0; i < parts; ++i) cache.parts.push_back(area.column(i, parts, gap));
  return cache;
}

// The bars above and below the field, which gets the rest.
void stack_bars(FloorPlan& plan, const Preset& preset, std::span<const Level> levels, Rect area) {
  struct Heights {
    float dispatcher, cache, dram;
    float wire;  // As a share of the whole.
  };
  constexpr Heights kRoomy{56, 54, 52, 0.074F}, kUsual{48, 42, 46, 0.052F}, kTwoCaches{46, 38, 44, 0.034F};
  const bool roomy = preset.multiprocessors <= 4 && levels.size() < 2;
  Heights heights = roomy ? kRoomy : kUsual;
  if (levels.size() >= 2) heights = kTwoCaches;
  const float wire = area.h * heights.wire, short_wire = wire * 0.7F;

  plan.dispatcher = area.cut_top(heights.dispatcher, roomy ? wire : short_wire);
  plan.dram = area.cut_bottom(heights.dram, plan.bypasses_caches ? short_wire : wire);
  if (preset.floor.cpu_cores != 0) {
    plan.silicon = area;
    area = area.inset(7);
  }
  plan.chip_caches.resize(levels.size());
  for (std::size_t i = levels.size(); i-- > 0;) {
    const float wire_above = i == 0 ? wire * 1.15F : wire;
    const Rect bar = area.cut_bottom(heights.cache, plan.bypasses_caches ? short_wire : wire_above);
    // The CPU stands on the last cache, which is the one that it shares.
    const bool under_cpu = preset.floor.cpu_cores != 0 && i + 1 == levels.size();
    plan.chip_caches[i] = cache_bar(preset, levels[i],
                                    bar.with_width(bar.w * (under_cpu ? 1
                                                            : i == 0  ? 0.74F
                                                                      : 0.86F)),
                                    6);
    if (under_cpu) plan.cpu = area.cut_left(std::clamp(area.w * 0.14F, 76.F, 120.F), 10);
  }
  plan.field = area;
}

void stack_field(FloorPlan& plan, const Preset& preset, FieldPlanner& field) {
  constexpr std::uint32_t kMostAbreast = 10, kLargestColumn = 4;
  const std::uint32_t count = preset.dies > 1 ? preset.dies : preset.clusters;
  const bool one_row = count <= kMostAbreast && field.topology().largest_cluster() <= kLargestColumn;
  const Grid grid = one_row ? Grid{plan.field, count, 1, 5} : Grid::fitting(plan.field, count, 1.4F, 7);
  for (std::uint32_t i = 0; i < count; ++i) {
    if (preset.dies > 1)
      field.place_die(i, grid.cell(i), false);
    else
      field.place_cluster(i, grid.cell(i), false);
  }
  if (count == 1) {
    for (const Rect& tile : plan.multiprocessors)
      if (tile.y == plan.multiprocessors.front().y)
        plan.ports.push_back({tile.centre().x, plan.field.bottom()});
  } else {
    for (std::size_t i = 0; i < grid.columns; ++i)
      plan.ports.push_back({grid.cell(i).centre().x, plan.field.bottom()});
  }
}

// A cache that global memory passes by stands between two wires.
void stand_caches_aside(FloorPlan& plan) {
  const std::size_t next = plan.ports.size() / 2;
  const float left = next == 0 ? plan.field.x : plan.ports[next - 1].x;
  for (FloorPlan::ChipCache& cache : plan.chip_caches) {
    cache.area = Rect{left, cache.area.y, plan.ports[next].x - left, cache.area.h}.inset(5, -gap::kHair);
    cache.parts = {cache.area};
  }
}

// Half of `count` parts go down each side of `area`, which loses their room.
std::vector<Rect> cut_sides(Rect& area, std::uint32_t count, float width, float gap) {
  const std::array sides{area.cut_left(width, gap), area.cut_right(width, gap)};
  const std::size_t rows = divide_up(count, 2);
  std::vector<Rect> parts;
  for (std::uint32_t i = 0; i < count; ++i)
    parts.push_back(sides[i / rows].row(i % rows, rows, rows > 4 ? 4 : 7));
  return parts;
}

// Two rows of clusters, or of dies that have their own L2, face each other across the ring.
void place_rows(FloorPlan& plan, FieldPlanner& field, Rect area, Topology::Run working, std::uint32_t spare) {
  const std::size_t count = working.count + spare, across = divide_up(count, 2);
  const Rect top{area.x, area.y, area.w, plan.ring.y - 5 - area.y};
  const Rect bottom{area.x, plan.ring.bottom() + 5, area.w, area.bottom() - plan.ring.bottom() - 5};
  for (std::uint32_t i = 0; i < count; ++i) {
    const bool flipped = i >= across;
    const Rect place = (flipped ? bottom : top).column(i % across, across, 5);
    if (i >= working.count) {
      plan.switched_off.push_back(place);
      continue;
    }
    plan.ports.push_back(place.at(0.5F, flipped ? 0 : 1));
    if (field.is_near(Level::L2))
      field.place_die(working.first + i, place, flipped);
    else
      field.place_cluster(working.first + i, place, flipped);
  }
}

void plan_central(FloorPlan& plan, const Preset& preset, std::span<const Level> levels, FieldPlanner& field,
                  Rect area) {
  constexpr float kPackageWidth = 48, kSideCacheWidth = 50, kRingHeight = 46, kDieGap = 12;
  const FloorSpec& spec = preset.floor;
  plan.dispatcher = area.cut_top(44, 9);
  plan.dram = area.cut_bottom(40, 9);
  plan.packages = cut_sides(area, spec.memory_packages + spec.spare_packages, kPackageWidth, 8);
  plan.spare_packages.assign(plan.packages.begin() + spec.memory_packages, plan.packages.end());
  plan.packages.resize(spec.memory_packages);
  plan.chip_caches.resize(levels.size());
  if (levels.size() > 1) {
    if (spec.l3_part_name.empty()) plan.silicon = std::exchange(area, area.inset(5));
    plan.chip_caches[1] = {Level::L3, {}, cut_sides(area, std::max(2U, spec.l3_parts), kSideCacheWidth, 6)};
  }
  const bool dies_side_by_side = preset.dies > 1 && !field.is_near(Level::L2);
  if (plan.silicon.empty() && preset.dies == 1) plan.silicon = area;
  plan.ring = area.inset(5, 0).with_height(kRingHeight);
  plan.field = area.inset(11, plan.silicon == area ? 6 : 0);
  plan.chip_caches[0] =
      cache_bar(preset, levels[0], plan.ring.inset(gap::kSnug, 5), dies_side_by_side ? kDieGap + 10 : 8);
  if (!dies_side_by_side) {
    const std::uint32_t count = preset.dies > 1 ? preset.dies : preset.clusters;
    return place_rows(plan, field, plan.field, {0, count}, preset.dies > 1 ? 0 : spec.spare_clusters);
  }
  for (std::uint32_t die = 0; die < preset.dies; ++die) {
    const Rect whole = area.column(die, preset.dies, kDieGap / static_cast<float>(preset.dies - 1));
    Rect inside = whole.inset(die == 0 || die + 1 == preset.dies ? 8 : 5, gap::kTight)
                      .moved(die == 0                 ? 3
                             : die + 1 == preset.dies ? -3
                                                      : 0,
                             0);
    plan.dies.push_back({whole, inside.cut_top(14, 1), die});
    place_rows(plan, field, inside, field.topology().clusters_of_dies[die], 0);
  }
}

}  // namespace

std::size_t FloorPlan::port_of(std::size_t multiprocessor) const {
  const Point at = multiprocessors[multiprocessor].centre();
  return std::ranges::min_element(
             ports, {}, [at](Point port) { return std::abs(port.x - at.x) + std::abs(port.y - at.y); }) -
         ports.begin();
}

FloorPlan plan_floor(const Preset& preset, Rect area) {
  FloorPlan plan;
  FieldPlanner field(preset, plan);
  const std::vector<Level> levels = chip_wide_caches(preset, field);
  plan.bypasses_caches = levels.empty() || !preset.memory.l2_caches_global;
  plan.is_central = preset.floor.layout == FloorLayout::Central && !plan.bypasses_caches &&
                    preset.clusters > 1 && preset.floor.memory_packages > 0;
  if (plan.is_central) {
    plan_central(plan, preset, levels, field, area);
    return plan;
  }
  stack_bars(plan, preset, levels, area);
  stack_field(plan, preset, field);
  if (plan.bypasses_caches) stand_caches_aside(plan);
  return plan;
}

}  // namespace warpwalk
