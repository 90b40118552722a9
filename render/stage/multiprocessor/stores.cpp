#include "render/stage/multiprocessor/stores.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "render/stage/parts/cells.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/levels.h"
#include "render/stage/parts/looks.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

struct StoreCard {
  Level level;
  Color color;
  std::string title, detail, brief_detail;
};

// It lights up while a request is in it. Returns the room for the store's cells.
Rect draw_store_card(const StageContext& stage, Rect area, const StoreCard& card) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const auto& requests = stage.frame.recent.requests[stage.frame.selection.seat.multiprocessor];
  const bool serving = std::ranges::any_of(requests, [&](const RequestTrip& request) {
    return reaches(request, card.level) && stage.is_before(request.done);
  });
  canvas.box(area, serving ? mix(theme.raised, card.color, 0.14F) : theme.raised, 7);
  canvas.outline(area, card.color.faded(serving ? 1 : 0.7F), 7, serving ? 2.2F : 1.25F);
  stage.explain("store", static_cast<unsigned>(card.level), area,
                {"", card.level == Level::Constant ? "constant_cache" : card.title});
  area = area.inset(10, area.h < 80 ? 4 : 7);
  canvas.text_if_fits(area.cut_top(18), {card.title, before(card.title, " ")}, {13, card.color, Face::Bold});
  canvas.text_if_fits(area.cut_top(16, gap::kTight), {card.detail, card.brief_detail},
                      {font::kFine, theme.muted});
  return area;
}

// A store that is handed out by the block.
struct Allotment {
  std::uint64_t for_each_block, total;
  std::string (*amount_text)(std::uint64_t);
  std::string_view field;  // Of the preset, which says whether the total is an estimate.
};

// Its cells take the blocks' colours, and each block that has any of it gets at least one.
void draw_allotted(const StageContext& stage, Rect area, StoreCard card, const Allotment& store) {
  const std::vector<std::uint64_t> blocks = resident_blocks(stage.frame);
  const std::uint64_t used = store.for_each_block * blocks.size(),
                      total = std::max<std::uint64_t>(store.total, 1);
  card.detail = fmt::format("{} of {}{}", store.amount_text(used),
                            stage.frame.preset().source_of(store.field) == kEstimate ? "~" : "",
                            store.amount_text(store.total));
  card.brief_detail = percent(static_cast<double>(used) / static_cast<double>(total)) + " used";
  area = draw_store_card(stage, area, card);
  const std::size_t count = cells_that_fill(area);
  const Grid grid = on_whole_pixels(stage.canvas, square_cells(area, count));
  const std::size_t lit = used == 0 ? 0 : std::max<std::size_t>(blocks.size(), used * count / total);
  for (std::size_t i = 0; i < count; ++i)
    stage.canvas.box(grid.cell(i),
                     i < lit ? stage.theme.nth(blocks[i * blocks.size() / lit]) : stage.theme.well, 2);
}

void draw_near_cache(const StageContext& stage, Rect area, Level level, Space space) {
  const CacheState& cache = stage.frame.cache(level);
  const Color color = color_of(stage.theme, space);
  const std::string size = near_size_text(stage.frame.preset(), level, cache.bytes),
                    hits = hits_text(stage.frame, level);
  const std::string detail = hits.empty() ? size : fmt::format("{} · {} chip-wide", size, hits);
  const Rect cells =
      draw_store_card(stage, area, {level, color, cache_name(stage.frame.preset(), level), detail, size});
  draw_cache_cells(stage.canvas, cells, cache, stage.time, color);
}

}  // namespace

void draw_stores(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  std::vector<std::pair<Level, Space>> caches{
      {Level::L1, Space::Global}, {Level::Texture, Space::Texture}, {Level::Constant, Space::Constant}};
  std::erase_if(caches, [&](const auto& cache) { return frame.cache(cache.first).capacity == 0; });
  const std::string pool = pool_text(frame.preset());
  const Rect bracket = pool.empty() ? Rect{} : area.cut_bottom(13, gap::kHair);
  const Grid cards{area, 2 + caches.size(), 1, 9};
  if (!pool.empty()) {
    const float left = cards.cell(frame.preset().floor.stores_on_demand ? 0 : 1).x;
    draw_bracket(
        stage.canvas,
        {left, bracket.y, cards.cell(std::min<std::size_t>(2, cards.columns - 1)).right() - left, bracket.h},
        pool);
  }
  const Occupancy& occupancy = frame.plan().occupancy;
  draw_allotted(stage, cards.cell(0), {Level::Register, stage.theme.muted, "Registers"},
                {occupancy.registers_per_block, frame.preset().occupancy.registers, with_commas,
                 "occupancy.registers"});
  draw_allotted(
      stage, cards.cell(1), {Level::Shared, stage.theme.shared, "Shared memory"},
      {occupancy.shared_bytes_per_block, occupancy.carve_out, format_bytes, "occupancy.shared_bytes"});
  for (std::size_t i = 0; i < caches.size(); ++i)
    draw_near_cache(stage, cards.cell(2 + i), caches[i].first, caches[i].second);
}

}  // namespace warpwalk
