#include "render/stage/chip/tile.h"

#include <fmt/core.h>

#include "core/narration/words.h"
#include "render/stage/parts/cells.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/looks.h"

namespace warpwalk {
namespace {

// In a cluster it has to stand out from the cluster's own ground.
Color tile_ground(const StageContext& stage) {
  return stage.frame.preset().clusters > 1 ? mix(stage.theme.raised, stage.theme.line, 0.6F)
                                           : stage.theme.raised;
}

void touch_warp(const StageContext& stage, Rect area, Seat seat) {
  const Frame& frame = stage.frame;
  const WarpState& warp = frame.warp(seat);
  const Touch touch = stage.touch("warp", frame.seating().warp_index(seat), area);
  if (seat == frame.selection.seat || touch.hovered)
    stage.canvas.outline(area.inset(-gap::kHair, -1), stage.theme.text.faded(0.9F), 3, 1);
  else if (is_at_selection(frame, warp.status.pc))
    stage.canvas.outline(area.inset(-gap::kHair, -1), stage.theme.accent, 3, 1);
  stage.select_on_click(touch, selection_at(frame, seat), View::Multiprocessor);
  if (touch.hovered) stage.surface.tip(touch, {warp_summary(frame, seat), "warp"});
}

// A finished block shrinks away, with a tick.
void draw_retiring(const StageContext& stage, Rect area, const SlotPast& slot) {
  if (slot.ended == kNever || stage.frame.ended()) return;
  const Cycle lingers = std::max<Cycle>(4, stage.frame.preset().dram.latency / 12);
  const float gone = stage.progress(slot.ended, slot.ended + lingers);
  if (gone < 0 || gone >= 1) return;
  const Color color = stage.theme.nth(slot.ended_block).faded(1 - gone);
  stage.canvas.outline(area.inset(gone * area.w * 0.2F, gone * area.h * 0.2F), color, 5);
  stage.canvas.icon(Icon::Check, area.centre(), std::min(16.F, area.h * 0.6F), color);
}

void draw_slot(const StageContext& stage, Rect area, Seat seat) {
  Canvas& canvas = stage.canvas;
  const Frame& frame = stage.frame;
  const auto block = frame.block_at(seat);
  const float radius = std::min(6.F, area.h / 5);
  if (!block || arrival_of(stage, seat) < 1) {
    canvas.box(area, stage.theme.well, radius);
    return draw_retiring(stage, area, frame.slot(seat));
  }
  const Color color = stage.theme.nth(*block);
  canvas.box(area, stage.theme.tint(color, 0.15F), radius);
  canvas.outline(area, color.faded(0.85F), radius, area.h > 24 ? 1.25F : 0.8F);
  Rect inside = area.inset(std::clamp(area.w * 0.05F, 2.F, 8.F), std::clamp(area.h * 0.13F, 2.F, 7.F));
  if (area.w >= 110 && area.h >= 16)
    canvas.text_if_fits(inside.cut_left(*block < 100 ? 28 : 42, gap::kHair).with_height(14),
                        {fmt::format("B{}", *block)}, {font::kSmall, color, Face::Bold});
  const std::uint32_t warps = frame.seating().warps;
  const float gap = inside.h / static_cast<float>(warps) > 8 ? 3 : 1;
  const Grid grid = Grid::fitting(inside, warps, /*aspect=*/7, gap);
  for (seat.warp = 0; seat.warp < warps; ++seat.warp) {
    const Rect row = grid.cell(seat.warp).with_height(std::min(grid.cell(0).h, 18.F));
    draw_warp_lanes(stage, row, frame.warp(seat));
    if (row.h >= 6) touch_warp(stage, row, seat);
  }
}

void draw_warp_dots(const StageContext& stage, Rect area, std::span<const WarpState> warps, float side) {
  const auto columns = static_cast<std::size_t>(std::max(1.F, std::round(area.w / side)));
  const Grid grid = on_whole_pixels(stage.canvas, {area, columns, lines_for(warps.size(), columns), 1});
  for (std::size_t i = 0; i < warps.size(); ++i)
    if (warps[i].present.any())
      stage.canvas.box(grid.cell(i), look_of(stage.theme, activity_of(warps[i].status.stall)).color);
}

void draw_activity_shares(const StageContext& stage, Rect area, std::span<const WarpState> warps) {
  std::array<float, kActivities + 1> widths{};  // With Idle.
  for (const WarpState& warp : warps)
    if (warp.present.any())
      widths[static_cast<unsigned>(activity_of(warp.status.stall))] +=
          area.w / static_cast<float>(warps.size());
  for (unsigned i = 0; i < widths.size(); ++i) {
    const Look look = look_of(stage.theme, static_cast<Activity>(i));
    stage.canvas.box(area.cut_left(widths[i]).with_height(area.h * look.height), look.color);
  }
}

// With no room for blocks, each warp is a dot; with none for that, the tile is a bar of their shares.
void draw_crowd(const StageContext& stage, Rect area, std::uint32_t multiprocessor, std::uint32_t slots) {
  constexpr float kLeastDot = 3.2F;
  const Seating& seating = stage.frame.seating();
  const auto warps = std::span(stage.frame.warps)
                         .subspan(seating.warp_index({multiprocessor}), std::size_t{slots} * seating.warps);
  const float side = std::sqrt(area.w * area.h / static_cast<float>(warps.size()));
  if (side >= kLeastDot)
    draw_warp_dots(stage, area, warps, side);
  else
    draw_activity_shares(stage, area, warps);
}

struct TileStore {
  Level level;
  Color color;
  std::string name, term;
  std::string_view region;
};

TileStore first_cache_of(const StageContext& stage) {
  const Preset& preset = stage.frame.preset();
  if (preset.memory.l1.bytes == 0)
    return {Level::Constant, stage.theme.constant, "Constant", "constant cache", "l1"};
  return {Level::L1, stage.theme.accent, level_name(preset, Level::L1), "L1 cache", "l1"};
}

// It lights up while it serves a request.
void draw_store(const StageContext& stage, Rect area, std::uint32_t multiprocessor, const TileStore& store) {
  const Theme& theme = stage.theme;
  const bool serving =
      std::ranges::any_of(stage.frame.recent.requests[multiprocessor], [&](const RequestTrip& request) {
        return request.level == store.level && stage.is_before(request.done);
      });
  stage.canvas.box(area, serving ? store.color : theme.well, 5);
  if (store.level == Level::L1 && !serving)
    stage.canvas.box(area.part(stage.frame.l1_shares[multiprocessor]), theme.tint(store.color, 0.25F), 5);
  stage.canvas.outline(area, store.color.faded(0.8F), 5, 1);
  stage.canvas.text_if_fits(
      area.inset(gap::kHair, 0), {store.name},
      {font::kSmall, serving ? theme.on_accent : store.color, Face::Regular, Align::Centre});
  stage.explain(store.region, multiprocessor, area, {"", store.term});
}

bool has_room_for_block(Rect slot, std::uint32_t warps) {
  constexpr float kAreaOfWarp = 70, kAreaOfBorder = 120;
  return slot.h >= 10 && slot.w * slot.h >= kAreaOfWarp * static_cast<float>(warps) + kAreaOfBorder;
}

}  // namespace

TileLayout::TileLayout(Rect area, std::uint32_t slot_count, std::uint32_t warps) {
  const float margin = std::clamp(std::min(area.w, area.h) * 0.055F, 2.F, 8.F);
  body = area.inset(margin);
  if (area.h >= 56 && area.w >= 50) title = body.cut_top(area.h > 140 ? 19 : 13, area.h > 140 ? 5 : 3);
  if (area.h >= 130 && area.w >= 120) footer = body.cut_bottom(area.h > 180 ? 25 : 19, margin);
  const float aspect = std::max(1.5F, 9 / static_cast<float>(warps));
  slots = Grid::fitting(body, slot_count, aspect, std::min(5.F, margin * 0.7F));
}

float arrival_of(const StageContext& stage, Seat seat) {
  const SlotPast& slot = stage.frame.slot(seat);
  const WarpStatus& status = stage.frame.warp({seat.multiprocessor, seat.slot}).status;
  if (status.stall != Stall::Starting || status.until == kNever) return 1;
  return std::clamp(stage.progress(slot.started, status.until), 0.F, 1.F);
}

void draw_tile(const StageContext& stage, Rect area, std::uint32_t multiprocessor, std::uint32_t slots) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const bool selected = frame.selection.seat.multiprocessor == multiprocessor;
  const float radius = std::min(8.F, area.h / 9);
  const Touch touch = stage.touch("sm", multiprocessor, area);
  const Selection selection = selection_at(frame, selected ? frame.selection.seat : Seat{multiprocessor});
  stage.select_on_click(touch, selection, View::Multiprocessor);
  stage.offer_dive(area, selection, View::Multiprocessor);
  if (touch.hovered)
    stage.surface.tip(touch, {fmt::format("SM {}. Double-click or scroll to go inside.", multiprocessor),
                              "multiprocessor"});

  const TileLayout layout(area, slots, frame.seating().warps);
  canvas.box(area, tile_ground(stage), radius);
  if (has_room_for_block(layout.slots.cell(0), frame.seating().warps)) {
    for (std::uint32_t i = 0; i < slots; ++i) draw_slot(stage, layout.slots.cell(i), {multiprocessor, i});
  } else {
    draw_crowd(stage, layout.body, multiprocessor, slots);
  }
  if (!layout.footer.empty()) {
    draw_store(stage, layout.footer.column(0, 2, 5), multiprocessor, first_cache_of(stage));
    draw_store(stage, layout.footer.column(1, 2, 5), multiprocessor,
               {Level::Shared, theme.shared, "Shared", "shared memory", "shared"});
  }
  if (selected || touch.hovered) canvas.outline(area, selected ? theme.accent : theme.muted, radius, 1.5F);
}

void draw_tile_title(const StageContext& stage, Rect area, std::uint32_t multiprocessor,
                     std::uint32_t slots) {
  Rect title = TileLayout(area, slots, stage.frame.seating().warps).title.inset(gap::kHair, 0);
  if (title.empty()) return;
  const TextStyle style{title.h > 15 ? 14.F : 11.5F, {}, Face::Bold};
  std::string name = fmt::format("SM {}", multiprocessor);
  if (stage.canvas.measure(name, style) > title.w) name = std::to_string(multiprocessor);
  title.w = std::min(title.w, stage.canvas.measure(name, style));
  stage.canvas.box(title.inset(-gap::kHair, 0), tile_ground(stage), 3);
  stage.canvas.text_if_fits(title, {name}, style);
}

}  // namespace warpwalk
