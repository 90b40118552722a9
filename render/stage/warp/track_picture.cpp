#include "render/stage/warp/track_picture.h"

#include <fmt/core.h>

#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/looks.h"
#include "render/stage/warp/operand_table.h"

namespace warpwalk {
namespace {

struct Track {
  const ptx::Function& kernel;
  Rect area;  // Without the warps' names.

  // Code of other functions counts as the far end.
  [[nodiscard]] float x_of(ptx::Pc pc) const {
    const auto length = static_cast<float>(std::max(1U, kernel.end - kernel.entry));
    return area.x + area.w * std::min(1.F, static_cast<float>(pc - kernel.entry) / length);
  }
};

// The gates, and as many of the source's lines as have room for their numbers.
void draw_track_marks(const StageContext& stage, const Track& track) {
  constexpr float kLabelWidth = 44, kLabelHeight = 14;
  const Rect area = track.area;
  float free_from = area.x;
  int last_line = 0;
  for (ptx::Pc pc = track.kernel.entry; pc < track.kernel.end; ++pc) {
    const float x = track.x_of(pc);
    if (stage.frame.instruction(pc).kind == ptx::Kind::Barrier)
      stage.canvas.box({x + 5, area.y, 3, area.h}, stage.theme.barrier, 1.5F);
    const int line = stage.frame.loaded->line_of(pc);
    if (line <= last_line || x < free_from || x + kLabelWidth > area.right()) continue;
    last_line = line;
    stage.canvas.box({x, area.y, 1, area.h + kLabelHeight}, stage.theme.raised);
    const Rect label{x + 4, area.bottom() + 4, kLabelWidth + 6, kLabelHeight};
    free_from =
        x + 14 + stage.canvas.text(label, fmt::format("line {}", line), {font::kFine, stage.theme.muted});
  }
}

void draw_runner(const StageContext& stage, const Track& track, Rect row, Seat seat) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const bool chosen = seat == frame.selection.seat;
  canvas.text_if_fits(
      {row.x, row.y, kWarpLabelWidth, row.h}, {fmt::format("warp {}", seat.warp)},
      {row.h > 16 ? 12.5F : 11, chosen ? theme.text : theme.muted, chosen ? Face::Bold : Face::Regular});

  const Stall stall = frame.warp(seat).status.stall;
  const ptx::Pc last = frame.recent.warps[frame.seating().warp_index(seat)].pc;
  const bool started = last != ptx::kNoPc;
  float x = track.area.x;
  if (started) x = stall == Stall::Finished ? track.area.right() : track.x_of(last);
  const Rect rail = Rect{track.area.x, row.y, track.area.w, row.h}.with_height(std::min(3.F, row.h * 0.4F));
  canvas.box(rail, theme.line.faded(0.45F), 1.5F);
  canvas.box({rail.x, rail.y, x - rail.x, rail.h}, chosen ? theme.muted : theme.line, 1.5F);

  const Look look = look_of(theme, activity_of(stall));
  const float radius = std::clamp(row.h * 0.44F, 2.F, 10.F);
  const Point runner{stall == Stall::Barrier ? x + 4 - radius : x, row.centre().y};  // Up against the gate.
  canvas.disc(runner, radius, look.color);
  if (radius > 5 && started)
    canvas.icon(look.icon, runner, radius * 0.9F,
                activity_of(stall) == Activity::Idle ? theme.muted : theme.on_accent);
  stage.select_on_click(stage.touch("runner", seat.warp, row), selection_at(frame, seat), View::Warp);
}

}  // namespace

void draw_track(const StageContext& stage, Rect area) {
  constexpr float kTallestRow = 56;
  const std::uint32_t warps = stage.frame.seating().warps;
  area.cut_bottom(18);  // For the lines' numbers.
  area.h = std::min(area.h, kTallestRow * static_cast<float>(warps));
  Track track{stage.frame.loaded->program().functions.front(), area};
  track.area.cut_left(kWarpLabelWidth + 8);
  track.area.cut_right(10);
  draw_track_marks(stage, track);
  Seat seat = stage.frame.selection.seat;
  for (seat.warp = 0; seat.warp < warps; ++seat.warp)
    draw_runner(stage, track, area.row(seat.warp, warps), seat);
}

}  // namespace warpwalk
