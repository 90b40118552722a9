#include "render/stage/chip/chip_view.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/words.h"
#include "render/stage/chip/dispatcher.h"
#include "render/stage/chip/memory_bars.h"
#include "render/stage/chip/silicon.h"
#include "render/stage/chip/tile.h"
#include "render/stage/chip/traffic.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/levels.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

void explain_parts(const StageContext& stage, const FloorPlan& floor) {
  const Preset& preset = stage.frame.preset();
  for (const FloorPlan::Part& die : floor.dies)
    stage.explain("die", die.number, die.area,
                  {fmt::format("Die {} of {}.", die.number, floor.dies.size()), "die"});
  for (const FloorPlan::Part& cluster : floor.clusters)
    stage.explain("cluster", cluster.number, cluster.area,
                  {fmt::format("{} {}.", capitalised(preset.cluster_name), cluster.number), "cluster"});
  for (const FloorPlan::Part& group : floor.groups)
    stage.explain(
        "group", group.number, group.area,
        {preset.group_name.empty() ? "" : fmt::format("{} {}.", capitalised(preset.group_name), group.number),
         "cluster"});
  for (std::size_t i = 0; i < floor.switched_off.size(); ++i)
    stage.explain("off", i, floor.switched_off[i],
                  {"Built but switched off, so that a die with a flaw can still be sold. Which parts are off "
                   "differs from card to card."});
  for (std::size_t i = 0; i < floor.packages.size(); ++i)
    stage.explain("package", i, floor.packages[i],
                  {"Every buffer is striped across all of these.", "device memory"});
  if (!floor.cpu.empty()) stage.explain("cpu", 0, floor.cpu, {"It uses the same memory as the GPU.", "host"});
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

// Whether a request is being served by this cache, or is passing through it.
bool is_busy(const StageContext& stage, const FloorPlan::NearCache& cache) {
  if (stage.frame.ended()) return false;
  for (std::uint32_t i = cache.serves.first; i < cache.serves.end(); ++i)
    for (const RequestTrip& request : stage.frame.recent.requests[i])
      if (stage.is_before(request.done) && reaches(request, cache.level)) return true;
  return false;
}

void draw_near_caches(const StageContext& stage, const Silicon& silicon) {
  for (std::size_t i = 0; i < silicon.floor.near_caches.size(); ++i) {
    const FloorPlan::NearCache& cache = silicon.floor.near_caches[i];
    silicon.draw_near_cache(cache, is_busy(stage, cache));
    stage.explain("near", i, cache.area,
                  {"", cache.level == Level::L2       ? "L2 cache"
                       : cache.level == Level::Middle ? "middle_cache"
                                                      : level_name(silicon.preset, cache.level)});
  }
}

// A ring round each multiprocessor that holds a block of the selected block's cluster, and a line through
// them.
void draw_block_cluster(const StageContext& stage, const FloorPlan& floor) {
  const Frame& frame = stage.frame;
  const Clustering& clusters = frame.plan().clusters;
  if (clusters.blocks() == 1 || !frame.block) return;
  std::vector<Point> links;
  for (std::size_t slot = 0; slot < frame.blocks.size(); ++slot) {
    if (!frame.blocks[slot] ||
        clusters.cluster_of(*frame.blocks[slot]) != clusters.cluster_of(frame.block->number))
      continue;
    const Rect tile = floor.multiprocessors[slot / frame.seating().slots];
    stage.canvas.outline(tile.inset(-1.5F), stage.theme.shared, corner::kRow, 1.5F);
    links.push_back(tile.at(0.5F, 1));
    stage.canvas.disc(links.back(), 3, stage.theme.shared);
    stage.explain("block_cluster", links.size(), Rect::around(links.back(), 8, 8),
                  {"These SMs hold the selected block's cluster.", "block_cluster"});
  }
  stage.canvas.polyline(links, stage.theme.shared, 1.5F);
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
  const Silicon silicon{stage.canvas, frame.preset(), floor};

  silicon.draw_ground();
  traffic.draw_wires();
  dispatcher.draw();
  silicon.draw_parts();
  explain_parts(stage, floor);
  draw_tiles(stage, floor, slots, draw_tile);
  draw_cache_bars(stage, floor);
  const std::vector<bool> busy = traffic.busy_packages();
  for (std::size_t i = 0; i < busy.size(); ++i) silicon.draw_package(floor.packages[i], busy[i]);
  draw_dram_bar(stage, floor, buffers);
  draw_near_caches(stage, silicon);
  silicon.draw_names();
  draw_block_cluster(stage, floor);
  if (!frame.ended()) traffic.draw_requests();
  dispatcher.draw_flying_blocks(slots);
  draw_tiles(stage, floor, slots, draw_tile_title);  // Last, so that blocks fly under their names.
  return floor.multiprocessors[frame.selection.seat.multiprocessor];
}

}  // namespace warpwalk
