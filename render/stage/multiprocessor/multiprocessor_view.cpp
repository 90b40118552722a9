#include "render/stage/multiprocessor/multiprocessor_view.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/narration/words.h"
#include "render/stage/multiprocessor/background.h"
#include "render/stage/multiprocessor/stores.h"
#include "render/stage/multiprocessor/units.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/looks.h"
#include "render/stage/parts/marks.h"
#include "render/stage/parts/unit_banks.h"

namespace warpwalk {
namespace {

float row_radius(Rect row) { return std::min(6.F, row.h / 4); }

void draw_free_slot(const StageContext& stage, Rect area) {
  stage.canvas.box(area, stage.theme.well, row_radius(area));
  stage.canvas.text_if_fits(area, {"free slot"},
                            {font::kSmall, stage.theme.faint, Face::Regular, Align::Centre});
}

// The ground of a warp's row, which answers to the pointer and shows whether it issues or is selected.
void draw_warp_ground(const StageContext& stage, const WarpRow& row) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const auto [seat, area] = row;
  const Touch touch = stage.touch("warp", frame.seating().warp_index(seat), area);
  stage.select_on_click(touch, selection_at(frame, seat), View::Warp);
  stage.offer_dive(area, selection_at(frame, seat), View::Warp);
  if (touch.hovered) stage.surface.tip(touch, {warp_summary(frame, seat), "warp"});

  const WarpStatus& status = frame.warp(seat).status;
  const float radius = row_radius(area);
  canvas.box(area, theme.well, radius);
  if (is_at_selection(frame, status.pc)) canvas.box(area, theme.tint(theme.accent, 0.25F), radius);
  if (activity_of(status.stall) == Activity::Issuing)
    canvas.card(area, theme.tint(theme.good, 0.12F), theme.good, radius);
  if (seat == frame.selection.seat || touch.hovered)
    canvas.outline(area.inset(-1.5F), touch.hovered ? theme.muted : theme.text, radius + 1.5F);
}

// A warp's name and status go above its lanes, beside them or nowhere. Returns the room left for the lanes.
Rect draw_warp_words(const StageContext& stage, Rect area, Seat seat) {
  constexpr float kTwoLines = 33, kOneLine = 12;
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const std::uint64_t block = frame.slot(seat).block;
  const Activity activity = activity_of(frame.warp(seat).status.stall);
  const Look look = look_of(theme, activity);
  const bool too_dim_for_text =
      activity == Activity::Result || activity == Activity::Ready || activity == Activity::Idle;
  const Color ink = too_dim_for_text ? theme.muted : look.color;
  const std::string name = fmt::format("B{}·{}", block, seat.warp);
  const std::string status = status_text(frame, frame.warp(seat).status);
  if (area.h >= kTwoLines) {
    area = area.inset(0, area.h * 0.11F);
    Rect words = area.cut_top(area.h * 0.52F, 1);
    const std::string title = words.w > 300 ? fmt::format("B{} · warp {}", block, seat.warp) : name;
    words.cut_left(canvas.text(words, title, {font::kSmall, {}, Face::Bold}), gap::kUsual);
    if (activity != Activity::Idle)
      canvas.icon(look.icon, words.cut_right(9, gap::kSnug).centre(), 9, look.color);
    canvas.text_if_fits(words, {status, activity == Activity::Idle ? "" : look.label, look.brief_label()},
                        {font::kSmall, ink, Face::Regular, Align::Right});
  } else if (area.h >= kOneLine) {
    const float name_width = frame.plan().launch.grid.volume() <= 100 ? 40 : 54;
    canvas.text_if_fits(area.cut_left(name_width, gap::kHair), {name}, {font::kFine, theme.muted});
    if (area.w > 240)
      canvas.text_if_fits(area.cut_right(area.w > 290 ? 150 : 106, gap::kSnug), {status, look.label},
                          {font::kFine, ink, Face::Regular, Align::Right});
    canvas.icon(look.icon, area.cut_right(8, 5).centre(), 8, look.color);
    area = area.inset(0, area.h * 0.16F);
  }
  return area;
}

void draw_warp_row(const StageContext& stage, const WarpRow& row) {
  const auto block = stage.frame.block_at(row.seat);
  if (!block) return draw_free_slot(stage, row.area);
  draw_warp_ground(stage, row);
  Rect area = row.area;
  const Rect block_stripe = area.cut_left(4, 7).inset(0, std::min(4.F, area.h / 6)).moved(2, 0);
  stage.canvas.box(block_stripe, stage.theme.nth(*block), 2);
  area.cut_right(8);
  draw_warp_lanes(stage, draw_warp_words(stage, area, row.seat), stage.frame.warp(row.seat));
}

// An empty seat has no status to ask, so it goes where the seats around it suggest.
std::uint32_t scheduler_of(const Frame& frame, Seat seat) {
  const std::uint32_t place = frame.block_at(seat) ? frame.warp(seat).status.scheduler
                                                   : seat.slot * frame.seating().warps + seat.warp;
  return place % frame.preset().multiprocessor.schedulers;
}

// Cuts room for `count` warps from the top of `area`, leaving some for the units.
Grid cut_warp_grid(Rect& area, std::size_t count) {
  constexpr float kLeastColumn = 330, kTallestRow = 54;
  const std::size_t columns =
      std::clamp<std::size_t>(static_cast<std::size_t>(area.w / kLeastColumn), 1, divide_up(count, 4));
  const std::size_t rows = divide_up(count, columns);
  const bool tight = rows > 8;
  const float kept_for_units = tight ? 66 : 124;
  const float height = std::min(static_cast<float>(rows) * kTallestRow, area.h - kept_for_units);
  return {area.cut_top(height, tight ? 6 : 10), columns, rows, tight ? 1.5F : 5.F};
}

// Only the slots that this launch can fill have rows, so the heading counts them all.
void draw_partition_heading(const StageContext& stage, Rect area, std::uint32_t scheduler,
                            std::span<const WarpRow> rows) {
  const Preset& preset = stage.frame.preset();
  const auto taken = std::ranges::count_if(
      rows, [&](const WarpRow& row) { return stage.frame.block_at(row.seat).has_value(); });
  const std::size_t slots = divide_up(preset.occupancy.warp_slots, preset.multiprocessor.schedulers);
  const TextStyle count_style{font::kFine, stage.theme.muted, Face::Regular, Align::Right};
  const std::string count =
      area.w > 210 ? fmt::format("{} of {} slots", taken, slots) : fmt::format("{}/{}", taken, slots);
  const Rect count_place = area.cut_right(stage.canvas.measure(count, count_style), gap::kTight);
  stage.canvas.text(count_place, count, count_style);
  stage.explain("slots", scheduler, count_place,
                {fmt::format("{} of its {} warp slots are taken.", taken, slots), "warp_slot"});
  const std::string number = std::to_string(scheduler), name = partition_name(preset) + " " + number;
  const std::string unit = fmt::format("compute unit {}", 2 * scheduler / preset.multiprocessor.schedulers);
  stage.canvas.text_if_fits(area,
                            {preset.pairs_compute_units ? fmt::format("{} · {}", name, unit) : name,
                             preset.pairs_compute_units ? fmt::format("{} · CU {}", name, unit.back()) : name,
                             name, "Scheduler " + number, number},
                            {font::kBody, {}, Face::Bold});
}

void draw_visiting_scheduler(const StageContext& stage, Rect area) {
  stage.canvas.box(area, stage.theme.raised, corner::kCard);
  stage.explain("visitor", 0, area, {"", "warp scheduler"});
  stage.canvas.text(
      area, fmt::format("One scheduler visits one {} in each cycle", partition_name(stage.frame.preset())),
      {font::kSmall, stage.theme.muted, Face::Regular, Align::Centre});
}

// Returns the place of the selected warp, if it is here.
Rect draw_scheduler(const StageContext& stage, Rect area, std::uint32_t scheduler, std::uint32_t slots) {
  const Frame& frame = stage.frame;
  std::vector<WarpRow> rows;
  for (Seat seat{frame.selection.seat.multiprocessor}; seat.slot < slots; ++seat.slot)
    for (seat.warp = 0; seat.warp < frame.seating().warps; ++seat.warp)
      if (scheduler_of(frame, seat) == scheduler) rows.push_back({seat});

  stage.canvas.box(area, stage.theme.raised, corner::kPanel);
  stage.explain("scheduler", scheduler, area,
                {"", frame.preset().floor.one_scheduler ? "simd_unit" : "warp scheduler"});
  area = area.inset(area.w > 250 ? 11 : 8, gap::kUsual);
  draw_partition_heading(stage, area.cut_top(18, 5), scheduler, rows);

  const std::size_t fair_share =
      divide_up(std::size_t{slots} * frame.seating().warps, frame.preset().multiprocessor.schedulers);
  const std::size_t count = std::max(rows.size(), fair_share);
  const Grid grid = cut_warp_grid(area, count);
  Rect selected;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].area = grid.cell(i);
    draw_warp_row(stage, rows[i]);
    if (rows[i].seat == frame.selection.seat) selected = rows[i].area;
  }
  for (std::size_t i = rows.size(); i < count; ++i) draw_free_slot(stage, grid.cell(i));
  draw_units(stage, area, scheduler, rows);
  return selected;
}

}  // namespace

Rect draw_multiprocessor_view(const StageContext& stage, Rect area) {
  constexpr std::uint32_t kMostAcross = 4;
  const Frame& frame = stage.frame;
  const std::uint64_t blocks = resident_blocks(frame).size();
  const Rect heading = area.cut_top(24, 9);
  draw_heading(stage.canvas, heading, fmt::format("SM {}", frame.selection.seat.multiprocessor),
               fmt::format("holds {} (room for {})  ·  {} in {} slots", counted(blocks, "block"),
                           frame.seating().slots, counted(blocks * frame.seating().warps, "warp"),
                           frame.preset().occupancy.warp_slots));
  stage.explain("heading", 0, heading, {"", "multiprocessor"});
  draw_activity_legend(stage.canvas, area);
  draw_stores(stage, area.cut_bottom(std::min(area.h * 0.19F, 120.F), 7));
  draw_background_work(stage, area);
  draw_shared_units(stage, area);
  if (frame.preset().floor.one_scheduler) draw_visiting_scheduler(stage, area.cut_top(19, 5));

  const std::uint32_t schedulers = frame.preset().multiprocessor.schedulers, slots = slots_in_use(frame);
  const Grid grid{area, std::min(schedulers, kMostAcross), lines_for(schedulers, kMostAcross), 10};
  Rect selected;
  for (std::uint32_t scheduler = 0; scheduler < schedulers; ++scheduler)
    if (const Rect place = draw_scheduler(stage, grid.cell(scheduler), scheduler, slots); !place.empty())
      selected = place;
  return selected;
}

}  // namespace warpwalk
