#include "render/stage/chip/chip_view.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/narration/words.h"
#include "render/stage/chip/dispatcher.h"
#include "render/stage/chip/memory_bars.h"
#include "render/stage/chip/tile.h"
#include "render/stage/chip/traffic.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/levels.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

void draw_groups(const StageContext& stage, const FloorPlan& floor) {
  const Theme& theme = stage.theme;
  for (std::size_t i = 0; i < floor.dies.size(); ++i) {
    stage.canvas.card(floor.dies[i], theme.dark ? theme.well : theme.raised, theme.line, 6);
    stage.explain("die", i, floor.dies[i], {fmt::format("Die {} of {}.", i, floor.dies.size())});
  }
  if (!floor.dies.empty()) return;  // Clusters inside dies are too small to outline.
  for (std::size_t i = 0; i < floor.clusters.size(); ++i) {
    stage.canvas.outline(floor.clusters[i], theme.line, 6, 1);
    stage.explain("cluster", i, floor.clusters[i], {"", stage.frame.preset().cluster_name});
  }
}

void draw_tiles(const StageContext& stage, const FloorPlan& floor, std::uint32_t slots,
                decltype(draw_tile) draw) {
  constexpr float kUnfoldedSide = 260;
  for (std::uint32_t i = 0; i < floor.multiprocessors.size(); ++i) {
    const Rect tile = floor.multiprocessors[i];
    if (!stage.canvas.visible(tile)) continue;
    // A tile is laid out at its size on screen, so zooming in unfolds detail rather than enlarging it.
    const float unfold = std::max(1.F, std::min(stage.zoom, kUnfoldedSide / std::max(tile.w, tile.h)));
    const auto placed = stage.canvas.transformed({tile.x, tile.y}, 1 / unfold);
    draw(stage, {0, 0, tile.w * unfold, tile.h * unfold}, i, slots);
  }
}

// Whether a request from the same die or cluster is being served by this cache, or is passing through it.
bool is_busy(const StageContext& stage, const FloorPlan& floor, const FloorPlan::CachePlace& cache) {
  if (stage.frame.ended()) return false;
  const std::vector<Rect>& groups = cache.level == Level::L2 ? floor.dies : floor.clusters;
  const auto group =
      std::ranges::find_if(groups, [&](Rect area) { return area.contains(cache.area.centre()); });
  for (std::size_t i = 0; i < floor.multiprocessors.size(); ++i) {
    if (group != groups.end() && !group->contains(floor.multiprocessors[i].centre())) continue;
    for (const RequestTrip& request : stage.frame.recent.requests[i])
      if (stage.is_before(request.done) && reaches(request, cache.level)) return true;
  }
  return false;
}

void draw_group_caches(const StageContext& stage, const FloorPlan& floor) {
  const Preset& preset = stage.frame.preset();
  for (std::size_t i = 0; i < floor.group_caches.size(); ++i) {
    const auto& [level, area] = floor.group_caches[i];
    const Color color = level == Level::Texture ? stage.theme.texture : stage.theme.accent;
    const std::string name = level_name(preset, level);
    stage.canvas.box(area, stage.theme.tint(color), 4);
    if (is_busy(stage, floor, floor.group_caches[i])) stage.canvas.outline(area, color, 4, 1.5F);
    stage.canvas.text_if_fits(
        area, {fmt::format("{} · {}", name, format_bytes(spec_of(preset, level).bytes)), name},
        {11, color, Face::Regular, Align::Centre});
    stage.explain("near", i, area, {"", level == Level::L2 ? "L2 cache" : name});
  }
}

// They give no count: a real card's clusters are uneven, and the even split drawn here is only the model's.
void draw_cluster_names(const StageContext& stage, const FloorPlan& floor) {
  if (!floor.dies.empty()) return;
  Canvas& canvas = stage.canvas;
  const TextStyle style = verbatim({11, stage.theme.muted});
  for (std::size_t i = 0; i < floor.clusters.size(); ++i) {
    const Rect cluster = floor.clusters[i];
    const std::string name = fmt::format("{} {}", stage.frame.preset().cluster_name, i);
    const Rect place{cluster.x + 7, cluster.y + 3, canvas.measure(name, style), 14};
    if (place.w > cluster.w - 14) continue;
    canvas.box(place.inset(-4, -1), stage.theme.panel, 4);
    canvas.text(place, name, style);
  }
}

}  // namespace

Rect draw_chip_view(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  draw_activity_legend(stage.canvas, area);
  const FloorPlan floor = plan_floor(frame.preset(), area);
  const std::uint32_t slots = floor.is_crowded() ? slots_in_use(frame, 1) : slots_in_use(frame);
  const std::vector<BufferPlace> buffers = place_buffers(frame, floor.dram);
  const Dispatcher dispatcher(stage, floor);
  const Traffic traffic(stage, floor, buffers);

  traffic.draw_wires();
  dispatcher.draw();
  draw_groups(stage, floor);
  draw_tiles(stage, floor, slots, draw_tile);
  draw_cache_bars(stage, floor);
  draw_dram_bar(stage, floor.dram, buffers);
  if (!frame.ended()) traffic.draw_requests();
  dispatcher.draw_flying_blocks(slots);
  // Last, so that blocks fly under their names.
  draw_tiles(stage, floor, slots, draw_tile_title);
  draw_group_caches(stage, floor);
  draw_cluster_names(stage, floor);
  return floor.multiprocessors[frame.selection.seat.multiprocessor];
}

}  // namespace warpwalk
