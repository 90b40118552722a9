#include "render/stage/chip/field_plan.h"

#include "render/stage/parts/levels.h"

namespace warpwalk {
namespace {

constexpr float kNearCacheHeight = 15, kNameHeight = 14, kGroupBorder = 2;
constexpr std::array kNearLevels{Level::L2, Level::Middle, Level::Texture, Level::Constant};

Rect cut_outer(Rect& area, float size, float gap, bool flipped) {
  return flipped ? area.cut_bottom(size, gap) : area.cut_top(size, gap);
}

// Room for a name, if the part is large enough to give some up.
Rect cut_name(Rect& area, bool flipped) {
  return area.h < 4 * kNameHeight ? Rect{} : cut_outer(area, kNameHeight, 1, flipped).inset(3, 0);
}

float tile_gap(std::uint32_t multiprocessors) {
  if (multiprocessors <= 8) return 11;
  return multiprocessors > 40 ? 2 : 3;
}

}  // namespace

FieldPlanner::FieldPlanner(const Preset& preset, FloorPlan& plan)
    : preset_(preset),
      plan_(plan),
      topology_(preset),
      places_(std::max(preset.floor.cluster_places, topology_.largest_cluster())),
      group_size_(preset.group_size > 1 ? std::min(preset.group_size, places_) : places_),
      has_groups_(group_size_ < places_),
      gap_(tile_gap(preset.multiprocessors)) {
  plan_.multiprocessors.resize(preset.multiprocessors);
}

FieldPlanner::Home FieldPlanner::home_of(Level level) const {
  const CacheSpec& cache = spec_of(preset_, level);
  if (cache.bytes == 0 || cache.shared_by <= 1 || cache.shared_by >= preset_.multiprocessors)
    return Home::None;
  if (level == Level::L2)
    return preset_.dies > 1 && cache.shared_by <= topology_.dies[0].count ? Home::Die : Home::None;
  if (has_groups_ && cache.shared_by == group_size_) return Home::Group;
  return level == Level::Constant ? Home::None : Home::Cluster;
}

void FieldPlanner::place_caches(Home home, Topology::Run serves, Rect& area, bool flipped) {
  for (const Level level : kNearLevels)
    if (home_of(level) == home && area.h > 2 * kNearCacheHeight)
      plan_.near_caches.push_back(
          {level, cut_outer(area, kNearCacheHeight, 2, !flipped), serves,
           static_cast<std::uint32_t>(divide_up(serves.count, spec_of(preset_, level).shared_by))});
}

// The height of a group that its caches take.
float FieldPlanner::group_trim() const {
  return (kNearCacheHeight + 2) * static_cast<float>(std::ranges::count(
                                      kNearLevels, Home::Group, [&](Level level) { return home_of(level); }));
}

// Every cluster gets the same one. A few tiles stand upright, and a great many are square.
FieldPlanner::Packing FieldPlanner::best_packing(Rect area) const {
  const std::size_t groups = divide_up(places_, group_size_);
  float aspect = preset_.multiprocessors > 40 ? 1 : 1.3F;
  if (preset_.multiprocessors <= 4) aspect = 0.8F;
  Packing best{{area, 1, groups, gap_}};
  float largest = 0;
  for (std::size_t across = 1; across <= groups; ++across)
    for (std::size_t columns = 1; columns <= group_size_; ++columns) {
      const Grid grid{area, across, lines_for(groups, across), gap_};
      Rect inside = grid.cell(0).inset(has_groups_ ? kGroupBorder : 0);
      inside.h -= group_trim();
      const Grid tiles{inside, columns, lines_for(group_size_, columns), gap_};
      const float filled = static_cast<float>(groups * group_size_) /
                           static_cast<float>(across * grid.rows * columns * tiles.rows);
      const float size = std::min(tiles.cell(0).w / aspect, tiles.cell(0).h) * filled * filled * filled;
      if (size <= largest) continue;
      largest = size;
      best = {grid, columns};
    }
  return best;
}

void FieldPlanner::place_group(Topology::Run working, std::uint32_t places, Rect area, std::size_t columns,
                               bool flipped) {
  if (has_groups_) {
    if (working.count > 0)
      plan_.groups.push_back({area, {}, static_cast<std::uint32_t>(plan_.groups.size())});
    area = area.inset(kGroupBorder);
    if (working.count > 0) place_caches(Home::Group, working, area, flipped);
  }
  const std::size_t rows = divide_up(group_size_, columns);
  const float gap = std::min({has_groups_ ? 1.5F : gap_, area.w / static_cast<float>(4 * columns),
                              area.h / static_cast<float>(4 * rows)});
  const Grid tiles{area, columns, rows, gap};
  for (std::uint32_t i = 0; i < places; ++i) {
    if (i < working.count)
      plan_.multiprocessors[working.first + i] = tiles.cell(i);
    else if (preset_.floor.cluster_places != 0)
      plan_.switched_off.push_back(tiles.cell(i));
  }
}

void FieldPlanner::place_cluster(std::uint32_t cluster, Rect area, bool flipped) {
  const Topology::Run all = topology_.clusters[cluster];
  if (preset_.clusters > preset_.dies) {
    const bool is_small = is_near(Level::L2);
    FloorPlan::Part part{area, {}, cluster};
    area = area.inset(is_small ? 2 : 4);
    if (!is_small) part.name = cut_name(area, flipped);
    plan_.clusters.push_back(part);
  }
  place_caches(Home::Cluster, all, area, flipped);
  const Packing packing = best_packing(area);
  for (std::uint32_t at = 0; at < places_; at += group_size_)
    place_group({all.first + at, std::min(group_size_, all.count - std::min(all.count, at))},
                std::min(group_size_, places_ - at), packing.groups.cell(at / group_size_),
                packing.tile_columns, flipped);
}

void FieldPlanner::place_die(std::uint32_t die, Rect area, bool flipped) {
  FloorPlan::Part part{area, {}, die};
  area = area.inset(gap::kTight);
  part.name = cut_name(area, flipped);
  plan_.dies.push_back(part);
  place_caches(Home::Die, topology_.dies[die], area, flipped);
  const Topology::Run clusters = topology_.clusters_of_dies[die];
  const Grid grid = Grid::fitting(area, clusters.count, 0.45F, 2);
  for (std::uint32_t i = 0; i < clusters.count; ++i) place_cluster(clusters.first + i, grid.cell(i), flipped);
}

}  // namespace warpwalk
