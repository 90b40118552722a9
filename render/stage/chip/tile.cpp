#include "render/stage/chip/tile.h"

namespace warpwalk {
namespace {

void touch_warp(const Stage& stage, Rect area, Seat seat) {
  const Frame& frame = stage.frame;
  const WarpState& warp = frame.warp(seat);
  const Touch touch = stage.touch("warp", frame.seating().warp_index(seat), area);
  if (seat == frame.selection.seat || touch.hovered)
    stage.canvas.outline(area.inset(-2, -1), stage.theme.text.faded(0.9F), 3, 1);
  else if (is_at_selection(frame, warp.status.pc))
    stage.canvas.outline(area.inset(-2, -1), stage.theme.accent, 3, 1);
  stage.choose(touch, stage.with_seat(seat), View::Multiprocessor);
  if (touch.hovered)
    stage.ui.tip(touch, {fmt::format("Warp {} of block {} {}.", seat.warp, frame.slot(seat).block,
                                     status_text(frame, warp.status)),
                         "warp"});
}

void draw_retiring(const Stage& stage, Rect area, const SlotPast& slot) {
  if (slot.ended == kNever || stage.frame.ended()) return;
  const float gone =
      stage.progress(slot.ended, slot.ended + std::max<Cycle>(4, stage.frame.preset().dram.latency / 12));
  if (gone < 0 || gone >= 1) return;
  const Color color = stage.theme.nth(slot.ended_block).faded(1 - gone);
  stage.canvas.outline(area.inset(gone * area.w * 0.2F, gone * area.h * 0.2F), color, 5);
  stage.canvas.icon(Icon::Check, area.centre(), std::min(16.F, area.h * 0.6F), color);
}

void draw_slot(const Stage& stage, Rect area, Seat seat) {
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
    canvas.text_if_fits(inside.cut_left(*block < 100 ? 28 : 42, 2).with_height(14),
                        {fmt::format("B{}", *block)}, {12, color, Face::Bold});
  const std::uint32_t warps = frame.seating().warps;
  const Grid grid = Grid::fitting(inside, warps, 7, inside.h / static_cast<float>(warps) > 8 ? 3 : 1);
  for (seat.warp = 0; seat.warp < warps; ++seat.warp) {
    const Rect row = grid.cell(seat.warp).with_height(std::min(grid.cell(0).h, 18.F));
    draw_warp_lanes(stage, row, frame.warp(seat));
    if (row.h >= 6) touch_warp(stage, row, seat);
  }
}

// With no room for blocks, each warp is a dot; with none for that, the tile is a bar of their shares.
void draw_crowd(const Stage& stage, Rect area, std::uint32_t multiprocessor, std::uint32_t slots) {
  const std::size_t count = std::size_t{slots} * stage.frame.seating().warps;
  const auto warps =
      std::span(stage.frame.warps).subspan(stage.frame.seating().warp_index({multiprocessor}), count);
  std::array<Color, kActivities + 1> colors;
  for (unsigned i = 0; i <= kActivities; ++i)
    colors[i] = look_of(stage.theme, static_cast<Activity>(i)).color;
  const float side = std::sqrt(area.w * area.h / static_cast<float>(count));
  if (side >= 3.2F) {
    const auto columns = static_cast<std::size_t>(std::max(1.F, std::round(area.w / side)));
    const Grid grid = on_whole_pixels(stage.canvas, {area, columns, divide_up(count, columns), 1});
    for (std::size_t i = 0; i < count; ++i)
      if (warps[i].present.any())
        stage.canvas.box(grid.cell(i), colors[static_cast<unsigned>(activity_of(warps[i].status.stall))]);
    return;
  }
  std::array<float, kActivities + 1> shares{};
  for (const WarpState& warp : warps)
    if (warp.present.any())
      shares[static_cast<unsigned>(activity_of(warp.status.stall))] += area.w / static_cast<float>(count);
  for (unsigned i = 0; i <= kActivities; ++i)
    stage.canvas.box(
        area.cut_left(shares[i]).with_height(area.h * look_of(stage.theme, static_cast<Activity>(i)).height),
        colors[i]);
}

void draw_store(const Stage& stage, Rect area, std::uint32_t multiprocessor, bool shared) {
  const Frame& frame = stage.frame;
  const bool has_l1 = frame.preset().memory.l1.bytes != 0;
  const Level level = shared ? Level::Shared : has_l1 ? Level::L1 : Level::Constant;
  const Color color = shared ? stage.theme.shared : has_l1 ? stage.theme.accent : stage.theme.constant;
  const bool serving =
      std::ranges::any_of(frame.recent.requests[multiprocessor], [&](const RequestTrip& request) {
        return request.level == level && stage.time < static_cast<double>(request.done);
      });
  stage.canvas.box(area, serving ? color : stage.theme.well, 5);
  if (level == Level::L1 && !serving)
    stage.canvas.box(area.part(frame.l1_shares[multiprocessor]), stage.theme.tint(color, 0.25F), 5);
  stage.canvas.outline(area, color.faded(0.8F), 5, 1);
  const std::string name = shared ? "Shared" : has_l1 ? level_name(frame.preset(), level) : "Constant";
  stage.canvas.text_if_fits(area.inset(2, 0), {name},
                            {12, serving ? stage.theme.on_accent : color, Face::Regular, Align::Centre});
  stage.explain(shared ? "shared" : "l1", multiprocessor, area,
                {"", shared   ? "shared memory"
                     : has_l1 ? "L1 cache"
                              : "constant cache"});
}

}  // namespace

TileLayout::TileLayout(Rect area, std::uint32_t slot_count, std::uint32_t warps) {
  const float margin = std::clamp(std::min(area.w, area.h) * 0.055F, 2.F, 8.F);
  body = area.inset(margin);
  if (area.h >= 56 && area.w >= 50) title = body.cut_top(area.h > 140 ? 19 : 13, area.h > 140 ? 5 : 3);
  if (area.h >= 130 && area.w >= 120) footer = body.cut_bottom(area.h > 180 ? 25 : 19, margin);
  slots = Grid::fitting(body, slot_count, std::max(1.5F, 9 / static_cast<float>(warps)),
                        std::min(5.F, margin * 0.7F));
}

float arrival_of(const Stage& stage, Seat seat) {
  const SlotPast& slot = stage.frame.slot(seat);
  const WarpStatus& status = stage.frame.warp({seat.multiprocessor, seat.slot}).status;
  if (status.stall != Stall::Starting || status.until == kNever) return 1;
  return std::clamp(stage.progress(slot.started, status.until), 0.F, 1.F);
}

void draw_tile(const Stage& stage, Rect area, std::uint32_t multiprocessor, std::uint32_t slots) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const bool selected = frame.selection.seat.multiprocessor == multiprocessor;
  const float radius = std::min(8.F, area.h / 9);
  const Touch touch = stage.touch("sm", multiprocessor, area);
  const Selection selection = stage.with_seat(selected ? frame.selection.seat : Seat{multiprocessor});
  stage.choose(touch, selection, View::Multiprocessor);
  stage.offer_dive(area, selection);
  if (touch.hovered)
    stage.ui.tip(touch, {fmt::format("SM {}. Double-click or scroll to go inside.", multiprocessor),
                         "multiprocessor"});

  const TileLayout layout(area, slots, frame.seating().warps);
  canvas.box(area, area.h < 40 ? mix(theme.raised, theme.line, 0.75F) : theme.raised, radius);
  canvas.text_if_fits(layout.title.inset(2, 0),
                      {fmt::format("SM {}", multiprocessor), std::to_string(multiprocessor)},
                      {layout.title.h > 15 ? 14.F : 11.5F, {}, Face::Bold});
  const Rect slot = layout.slots.cell(0);
  if (slot.h >= 10 && slot.w * slot.h >= 70 * static_cast<float>(frame.seating().warps) + 120) {
    for (std::uint32_t i = 0; i < slots; ++i) draw_slot(stage, layout.slots.cell(i), {multiprocessor, i});
  } else {
    draw_crowd(stage, layout.body, multiprocessor, slots);
  }
  if (!layout.footer.empty())
    for (const int i : {0, 1}) draw_store(stage, layout.footer.column(i, 2, 5), multiprocessor, i == 1);
  if (selected || touch.hovered) canvas.outline(area, selected ? theme.accent : theme.muted, radius, 1.5F);
}

}  // namespace warpwalk
