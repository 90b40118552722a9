#include "render/stage/parts/lanes.h"

#include "core/base/text.h"
#include "core/exec/location.h"
#include "core/narration/words.h"
#include "render/stage/parts/cells.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/looks.h"

namespace warpwalk {
namespace {

constexpr float kNumberedLaneWidth = 14;

float lane_gap(float pitch) { return std::clamp(pitch * 0.2F, 0.8F, 3.F); }

void draw_lane_number(const StageContext& stage, Rect box, unsigned lane, Color ink) {
  const float size = std::min({box.w >= 30 ? 15.F : 13.F, box.h * 0.85F, std::max(11.F, box.w * 0.55F)});
  if (box.w >= kNumberedLaneWidth)
    stage.canvas.text_if_fits(box, {std::to_string(lane)}, {size, ink, Face::Bold, Align::Centre});
  else if (lane % 8 == 0)
    stage.canvas.text({box.x, box.y - 13, 30, 12}, std::to_string(lane), {font::kFine, stage.theme.muted});
}

}  // namespace

Rect lane_cell(Rect area, unsigned lane, unsigned width) {
  return area.column(lane, width, lane_gap(area.w / static_cast<float>(width)));
}

void draw_lanes(Canvas& canvas, Rect area, unsigned width, LaneMask lit, LaneMask dim, Color color,
                float height) {
  constexpr float kLeastPitchPixels = 2.9F;
  if (!canvas.visible(area)) return;
  const float tall = area.h * height;
  const float stub = std::min(tall * 0.4F, 2.F);
  const Color faint = mix(canvas.theme().line, color, 0.25F);
  const float pitch = area.w / static_cast<float>(width);
  if (pitch >= kLeastPitchPixels * canvas.pixel()) {
    const Grid grid = on_whole_pixels(canvas, {area, width, 1, lane_gap(pitch)});
    const auto cell = [&](unsigned lane) {
      return Rect{grid.cell(lane).x, area.y, grid.cell(lane).w, area.h};
    };
    for (const unsigned lane : lit)
      canvas.box(cell(lane).with_height(tall), color, std::min(pitch * 0.16F, 3.F));
    for (const unsigned lane : dim - lit) canvas.box(cell(lane).with_height(stub), faint);
    return;
  }
  // Too narrow to tell apart, so neighbours in the same state become one bar.
  for (unsigned first = 0, end = 0; first < width; first = end) {
    while (end < width && lit.has(end) == lit.has(first) && dim.has(end) == dim.has(first)) ++end;
    const Rect run{area.x + pitch * static_cast<float>(first), area.y,
                   pitch * static_cast<float>(end - first), area.h};
    if (lit.has(first) || dim.has(first))
      canvas.box(run.with_height(lit.has(first) ? tall : stub), lit.has(first) ? color : faint, 1);
  }
}

void draw_empty_lanes(Canvas& canvas, Rect area, unsigned width, Color color) {
  draw_lanes(canvas, area, width, LaneMask::first(width), {}, color);
}

void draw_warp_lanes(const StageContext& stage, Rect area, const WarpState& warp) {
  const Look look = look_of(stage.theme, activity_of(warp.status.stall));
  draw_lanes(stage.canvas, area, stage.frame.plan().warp_width, warp.active, warp.present, look.color,
             look.height);
}

void draw_lane_box(const StageContext& stage, Rect box, unsigned lane, LaneMask lit, Color color) {
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const bool present = present_lanes(frame).has(lane);
  if (lit.has(lane))
    stage.canvas.box(box, color, corner::kRow);
  else
    stage.canvas.outline(box, present ? theme.waiting : theme.raised, corner::kRow);
  if (present) draw_lane_number(stage, box, lane, lit.has(lane) ? theme.on_accent : theme.muted);

  const Touch touch = stage.touch("lane", lane, box);
  if (frame.selection.lane == lane || touch.hovered)
    stage.canvas.outline(box.inset(-2.5F), theme.text, corner::kCard, touch.hovered ? 1 : 2);
  Selection selection = frame.selection;
  selection.lane = lane;
  stage.select_on_click(touch, selection, View::Lane);
  stage.offer_dive(box, selection, View::Lane);
  if (touch.hovered && present) {
    const std::string name =
        thread_name(frame.plan(), frame.slot(selection.seat).block, selection.seat.warp, lane);
    stage.surface.tip(touch, {capitalised(name), "lane"});
  }
}

void draw_lane_boxes(const StageContext& stage, Rect area, LaneMask lit) {
  const unsigned width = stage.frame.plan().warp_width;
  for (unsigned lane = 0; lane < width; ++lane)
    draw_lane_box(stage, lane_cell(area, lane, width), lane, lit, stage.theme.good);
}

Rect draw_lane_strip(const StageContext& stage, Rect& area) {
  const Frame& frame = stage.frame;
  const unsigned width = frame.plan().warp_width;
  if (lane_cell(area, 0, width).w < kNumberedLaneWidth) area.cut_top(9);  // For the numbers above.
  const Rect strip = area.cut_top(24, 14);
  draw_lane_boxes(stage, strip,
                  frame.statement ? frame.statement->lanes
                  : frame.issue   ? frame.issue->active
                                  : LaneMask{});
  return lane_cell(strip, frame.selection.lane.value_or(0), width);
}

}  // namespace warpwalk
