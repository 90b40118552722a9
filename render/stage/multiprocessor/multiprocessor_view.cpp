// The Multiprocessor view: schedulers pick warps, instructions flow down the lanes, and the stores fill.
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "render/stage/chip/floor_plan.h"
#include "render/stage/parts.h"

namespace warpwalk {
namespace {

struct WarpRow {
  Seat seat;
  Rect area;
};

void draw_free_slot(const Stage& stage, Rect area) {
  stage.canvas.box(area, stage.theme.well, std::min(6.F, area.h / 4));
  stage.canvas.text_if_fits(area, {"free slot"}, {12, stage.theme.faint, Face::Regular, Align::Centre});
}

void draw_warp_row(const Stage& stage, const WarpRow& row) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const auto block = frame.block_at(row.seat);
  Rect area = row.area;
  const float radius = std::min(6.F, area.h / 4);
  if (!block) return draw_free_slot(stage, area);
  canvas.box(area, theme.well, radius);
  const WarpState& warp = frame.warp(row.seat);
  const Activity activity = activity_of(warp.status.stall);
  const Look look = look_of(theme, activity);
  const Color ink = activity == Activity::Result || activity >= Activity::Ready ? theme.muted : look.color;
  const std::string status = status_text(frame, warp.status);
  const Touch touch = stage.touch("warp", frame.seating().warp_index(row.seat), area);
  stage.choose(touch, stage.with_seat(row.seat), View::Warp);
  stage.offer_dive(area, stage.with_seat(row.seat));
  if (touch.hovered)
    stage.ui.tip(touch, {fmt::format("Warp {} of block {} {}.", row.seat.warp, *block, status), "warp"});
  if (is_at_selection(frame, warp.status.pc)) canvas.box(area, theme.tint(theme.accent, 0.25F), radius);
  if (activity == Activity::Issuing) canvas.card(area, theme.tint(theme.good, 0.12F), theme.good, radius);
  if (row.seat == frame.selection.seat || touch.hovered)
    canvas.outline(area.inset(-1.5F), touch.hovered ? theme.muted : theme.text, radius + 1.5F);

  canvas.box(area.cut_left(4, 7).inset(0, std::min(4.F, area.h / 6)).moved(2, 0), theme.nth(*block), 2);
  area.cut_right(8);
  const std::string name = fmt::format("B{}·{}", *block, row.seat.warp);
  if (area.h >= 33) {
    area = area.inset(0, area.h * 0.11F);
    Rect words = area.cut_top(area.h * 0.52F, 1);
    const std::string full = words.w > 300 ? fmt::format("B{} · warp {}", *block, row.seat.warp) : name;
    words.cut_left(canvas.text(words, full, {12.5F, {}, Face::Bold}), 8);
    if (activity != Activity::Idle) canvas.icon(look.icon, words.cut_right(9, 6).centre(), 9, look.color);
    canvas.text_if_fits(words, {status, activity == Activity::Idle ? "" : look.label, look.brief_label()},
                        {12, ink, Face::Regular, Align::Right});
  } else if (area.h >= 12) {
    canvas.text_if_fits(area.cut_left(frame.plan().launch.grid.volume() <= 100 ? 40 : 54, 2), {name},
                        {11, theme.muted});
    if (area.w > 240)
      canvas.text_if_fits(area.cut_right(area.w > 290 ? 150 : 106, 6), {status, look.label},
                          {11.5F, ink, Face::Regular, Align::Right});
    canvas.icon(look.icon, area.cut_right(8, 5).centre(), 8, look.color);
    area = area.inset(0, area.h * 0.16F);
  }
  draw_warp_lanes(stage, area, warp);
}

// Shown only for a kernel that uses one.
void draw_tensor_core(const Stage& stage, Rect& room, std::uint32_t scheduler) {
  const Frame& frame = stage.frame;
  const auto multiplies = [](const ptx::Instruction& one) { return is_matrix_product(one) || one.is("mma"); };
  if (std::ranges::none_of(frame.loaded->program().instructions, multiplies)) return;
  const Rect area = room.cut_bottom(std::clamp(room.h * 0.3F, 24.F, 56.F), 7);
  float done = -1;
  for (const InFlight& issue : frame.recent.issues_of(frame.selection.seat.multiprocessor, scheduler))
    if (const float t = stage.progress(issue.start, issue.done);
        issue.pc != ptx::kNoPc && issue.unit == ptx::Unit::Tensor && t > 0 && t <= 1)
      done = std::max(done, t);
  const Color color = done < 0 ? stage.theme.muted : stage.theme.good;
  stage.canvas.card(area, stage.theme.well, done < 0 ? stage.theme.line : color, 6);
  stage.explain("tensor", scheduler, area, {"", "tensor core"});
  Rect inside = area.inset(5);
  const Grid cells{inside.cut_left(std::min(inside.h, inside.w * 0.25F), 7), 4, 4, 1.5F};
  for (unsigned i = 0; i < 16; ++i)
    stage.canvas.box(cells.cell(i), static_cast<float>(i) < 16 * done ? color : stage.theme.line, 1.5F);
  stage.canvas.text_if_fits(inside.h > 30 ? inside.cut_top(inside.h / 2) : inside.cut_left(inside.w * 0.7F),
                            {"Tensor core", "Tensor"}, {12.5F, color, Face::Bold});
  stage.canvas.text_if_fits(inside, {done < 0 ? "idle" : "multiplies", done < 0 ? "" : "busy"}, {12, color});
}

// A warp wider than the scheduler's lanes goes down them a slice at a time.
void draw_pipeline(const Stage& stage, Rect area, std::uint32_t scheduler, std::span<const WarpRow> rows) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Preset& preset = stage.frame.preset();
  const unsigned width = preset.multiprocessor.warp_width;
  const unsigned own = std::max(1U, preset.multiprocessor.fp32_lanes / preset.multiprocessor.schedulers);
  const unsigned lanes = std::min(own, width);
  const unsigned slices = divide_up(width, lanes);
  const unsigned depth = std::clamp(preset.latency.alu, 1U, 24U);
  const std::string size =
      fmt::format("{} arithmetic lanes, {} deep", own, counted(preset.latency.alu, "cycle"));
  canvas.text_if_fits(area.cut_bottom(15, 4),
                      {slices > 1 ? fmt::format("{}; a warp enters over {} cycles", size, slices) : size,
                       size, fmt::format("{} lanes, {} deep", own, preset.latency.alu)},
                      {12, theme.muted});
  stage.explain("pipeline", scheduler, area, {"", "CUDA core"});
  const bool roomy = area.w > 250;
  if (roomy) area = {area.x + 11, area.y, area.w - 19, area.h};
  const float gap = depth > 8 ? 1 : 3;
  const Rect first = area.row(0, depth, gap);
  for (unsigned row = 0; row < depth; ++row)
    draw_lanes(canvas, area.row(row, depth, gap), lanes, LaneMask::first(lanes), {}, theme.well);

  std::vector<std::pair<float, std::string_view>> labels;
  bool idle = true;
  for (const InFlight& issue :
       stage.frame.recent.issues_of(stage.frame.selection.seat.multiprocessor, scheduler)) {
    if (issue.pc == ptx::kNoPc || issue.unit > ptx::Unit::Special) continue;
    const auto source = std::ranges::find_if(
        rows, [&](const WarpRow& row) { return row.seat.slot == issue.slot && row.seat.warp == issue.warp; });
    const auto latency = static_cast<float>(issue.done - issue.start);
    for (unsigned slice = 0; slice < slices; ++slice) {
      const auto age = static_cast<float>(stage.time - static_cast<double>(issue.start + slice));
      if (age <= 0 || age >= latency + 1) continue;
      idle = false;
      Rect place =
          first.moved(0, std::clamp((age - 1) / std::max(1.F, latency - 1), 0.F, 1.F) * (area.h - first.h));
      if (age < 1 && slice == 0 && source != rows.end())
        place.y = mix(source->area.bottom() - first.h, first.y, ease(age));
      const Color color = mix(theme.good, theme.well, std::clamp(age - 1, 0.F, latency) / latency * 0.55F);
      const auto fade = canvas.faded(std::min({1.F, 2 * age, latency + 1 - age}));
      draw_lanes(canvas, place, lanes, LaneMask{issue.lanes.bits >> slice * lanes} & LaneMask::first(lanes),
                 {}, color);
      const bool crowded = std::ranges::any_of(
          labels, [&](const auto& label) { return std::abs(label.first - place.centre().y) < 17; });
      if (slice == 0 && age >= 0.9F && age <= latency + 0.3F && !crowded)
        labels.emplace_back(place.centre().y, stage.frame.instruction(issue.pc).opcode);
    }
  }
  const auto draw_label = [&](float y, std::string_view text, TextStyle style) {
    const Rect pill = Rect::around({area.centre().x, y}, canvas.measure(text, style) + 16, 17);
    if (pill.w > area.w) return;
    canvas.box(pill, theme.raised, 8);
    canvas.text_if_fits(pill, {text}, style);
  };
  for (const auto& [y, opcode] : labels)
    draw_label(y, opcode, {12, theme.good, Face::MonoBold, Align::Centre});
  if (idle)
    draw_label(area.centre().y, area.w > 140 ? "no arithmetic to do" : "idle",
               {12, theme.muted, Face::Regular, Align::Centre});
}

// An empty seat has no status to ask, so it goes where the seats around it suggest.
std::uint32_t scheduler_of(const Frame& frame, Seat seat) {
  const std::uint32_t schedulers = frame.preset().multiprocessor.schedulers;
  return (frame.block_at(seat) ? frame.warp(seat).status.scheduler
                               : seat.slot * frame.seating().warps + seat.warp) %
         schedulers;
}

Rect draw_scheduler(const Stage& stage, Rect area, std::uint32_t scheduler) {
  const Frame& frame = stage.frame;
  const std::uint32_t slots = slots_in_use(frame);
  std::vector<WarpRow> rows;
  for (Seat seat{frame.selection.seat.multiprocessor}; seat.slot < slots; ++seat.slot)
    for (seat.warp = 0; seat.warp < frame.seating().warps; ++seat.warp)
      if (scheduler_of(frame, seat) == scheduler) rows.push_back({seat});

  stage.canvas.box(area, stage.theme.raised, 8);
  stage.explain("scheduler", scheduler, area, {"", "warp scheduler"});
  area = area.inset(area.w > 250 ? 11 : 8, 8);
  stage.canvas.text_if_fits(area.cut_top(20, 6),
                            {fmt::format("Warp scheduler {}", scheduler),
                             fmt::format("Scheduler {}", scheduler), std::to_string(scheduler)},
                            {14, {}, Face::Bold});
  const std::size_t most = std::max(rows.size(), divide_up(std::size_t{slots} * frame.seating().warps,
                                                           frame.preset().multiprocessor.schedulers));
  const std::size_t columns =
      std::clamp<std::size_t>(static_cast<std::size_t>(area.w / 330), 1, divide_up(most, 4));
  const std::size_t lines = divide_up(most, columns);
  const float height = std::min(static_cast<float>(lines) * 60, area.h - (lines > 8 ? 72 : 112));
  const Grid grid{area.cut_top(height, 12), columns, lines, lines > 8 ? 2.F : 5.F};
  Rect selected;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].area = grid.cell(i);
    draw_warp_row(stage, rows[i]);
    if (rows[i].seat == frame.selection.seat) selected = rows[i].area;
  }
  for (std::size_t i = rows.size(); i < most; ++i) draw_free_slot(stage, grid.cell(i));
  draw_tensor_core(stage, area, scheduler);
  draw_pipeline(stage, area, scheduler, rows);
  return selected;
}

// Returns the room for the store's cells.
Rect draw_store_card(const Stage& stage, Rect area, Color color, const std::string& title,
                     std::initializer_list<std::string_view> details, std::optional<Level> level) {
  const bool serving =
      level && std::ranges::any_of(stage.frame.recent.requests[stage.frame.selection.seat.multiprocessor],
                                   [&](const RequestTrip& request) {
                                     return (request.level == *level ||
                                             (request.missed >> static_cast<unsigned>(*level) & 1) != 0) &&
                                            stage.time < static_cast<double>(request.done);
                                   });
  stage.canvas.box(area, serving ? mix(stage.theme.raised, color, 0.14F) : stage.theme.raised, 7);
  stage.canvas.outline(area, color.faded(serving ? 1 : 0.7F), 7, serving ? 2.2F : 1.25F);
  stage.explain("store", static_cast<unsigned>(level.value_or(Level::Register)), area, {"", title});
  area = area.inset(10, 7);
  stage.canvas.text_if_fits(area.cut_top(18), {title, title.substr(0, title.find(' '))},
                            {13, color, Face::Bold});
  stage.canvas.text_if_fits(area.cut_top(16, 4), details, {11.5F, stage.theme.muted});
  return area;
}

// Registers and shared memory are handed out by the block, so their cells take the blocks' colours.
void draw_allotted(const Stage& stage, Rect area, bool shared) {
  const Frame& frame = stage.frame;
  const Occupancy& occupancy = frame.plan().occupancy;
  const std::uint64_t each = shared ? occupancy.shared_bytes_per_block : occupancy.registers_per_block;
  const std::uint64_t total = shared ? occupancy.carve_out : frame.preset().occupancy.registers;
  std::vector<std::uint64_t> blocks;
  for (Seat seat{frame.selection.seat.multiprocessor}; seat.slot < frame.seating().slots; ++seat.slot)
    if (const auto block = frame.block_at(seat)) blocks.push_back(*block);
  const std::uint64_t used = each * blocks.size();
  const std::string detail = shared ? fmt::format("{} of {}", format_bytes(used), format_bytes(total))
                                    : fmt::format("{} of {}", with_commas(used), with_commas(total));
  area = draw_store_card(
      stage, area, shared ? stage.theme.shared : stage.theme.muted, shared ? "Shared memory" : "Registers",
      {detail,
       percent(static_cast<double>(used) / static_cast<double>(std::max<std::uint64_t>(total, 1))) + " used"},
      shared ? std::optional(Level::Shared) : std::nullopt);
  const std::size_t count = static_cast<std::size_t>(std::max(1.F, area.h / 11)) *
                            static_cast<std::size_t>(std::max(1.F, area.w / 11));
  const Grid grid = square_cells(area, count);
  const std::size_t lit =
      used == 0 ? 0 : std::max<std::size_t>(blocks.size(), used * count / std::max<std::uint64_t>(total, 1));
  for (std::size_t i = 0; i < count; ++i)
    stage.canvas.box(grid.cell(i),
                     i < lit ? stage.theme.nth(blocks[i * blocks.size() / lit]) : stage.theme.well, 2);
}

void draw_stores(const Stage& stage, Rect area) {
  const Frame& frame = stage.frame;
  std::vector<Level> levels;
  for (const Level level : {Level::L1, Level::Texture, Level::Constant})
    if (frame.cache(level).capacity != 0) levels.push_back(level);
  const std::size_t count = levels.size() + 2;
  draw_allotted(stage, area.column(0, count, 9), false);
  draw_allotted(stage, area.column(1, count, 9), true);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Level level = levels[i];
    const Color color = color_of(stage.theme, level == Level::L1        ? Space::Global
                                              : level == Level::Texture ? Space::Texture
                                                                        : Space::Constant);
    const std::string name = capitalised(level_name(frame.preset(), level));
    const std::string size = format_bytes(frame.cache(level).bytes);
    const std::string hits = hits_text(frame, level);
    const Rect cells =
        draw_store_card(stage, area.column(i + 2, count, 9), color, name.size() <= 3 ? name + " cache" : name,
                        {hits.empty() ? size : fmt::format("{} · {} chip-wide", size, hits), size}, level);
    draw_cache_cells(stage, cells, frame.cache(level), color);
  }
}

}  // namespace

Rect draw_multiprocessor(const Stage& stage, Rect area) {
  const Frame& frame = stage.frame;
  const std::uint32_t multiprocessor = frame.selection.seat.multiprocessor;
  const std::uint32_t schedulers = frame.preset().multiprocessor.schedulers;
  std::uint64_t blocks = 0;
  for (Seat seat{multiprocessor}; seat.slot < frame.seating().slots; ++seat.slot)
    blocks += frame.block_at(seat) ? 1 : 0;
  const Rect heading = area.cut_top(24, 9);
  draw_heading(stage, heading, fmt::format("SM {}", multiprocessor),
               fmt::format("holds {} (room for {})  ·  {} in {} slots", counted(blocks, "block"),
                           frame.seating().slots, counted(blocks * frame.seating().warps, "warp"),
                           frame.preset().occupancy.warp_slots));
  stage.explain("heading", 0, heading, {"", "multiprocessor"});
  draw_legend(stage, area.cut_bottom(14, 11));
  draw_stores(stage, area.cut_bottom(std::min(area.h * 0.215F, 130.F), 11));
  const Grid grid{area, std::min(schedulers, 4U), divide_up(schedulers, 4), 10};
  Rect selected;
  for (std::uint32_t scheduler = 0; scheduler < schedulers; ++scheduler)
    if (const Rect place = draw_scheduler(stage, grid.cell(scheduler), scheduler); !place.empty())
      selected = place;
  return selected;
}

}  // namespace warpwalk
