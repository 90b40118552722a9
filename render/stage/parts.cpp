#include "render/stage/parts.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"

namespace warpwalk {

Touch Stage::touch(std::string_view name, std::uint64_t index, Rect area) const {
  return ui.touch(region(name, index), area);
}

RegionId Stage::region(std::string_view name, std::uint64_t index) const {
  return {std::string("stage.").append(name), id << 48 | index};
}

void Stage::explain(std::string_view name, std::uint64_t index, Rect area, Tip tip) const {
  ui.explain(region(name, index), area, std::move(tip));
}

bool Stage::button(const std::string& name, Rect& heading, std::string_view label, bool strong,
                   std::string_view hint) const {
  return with_buttons && ui.button({name, id}, heading.cut_right(ui.button_width(label), 10), label,
                                   strong ? Emphasis::Strong : Emphasis::Plain, hint);
}

void Stage::choose(const Touch& touched, const Selection& selection, View closer) const {
  if (touched.clicked || touched.double_clicked) select(selection);
  if (touched.double_clicked) requests.view = closer;
}

void Stage::offer_dive(Rect area, const Selection& selection) const {
  if (const Rect pixels = canvas.to_pixels(area); pixels.contains(ui.input().pointer))
    requests.hovered = {selection, pixels};
}

Selection Stage::with_seat(Seat seat) const {
  Selection selection = frame.selection;
  if (seat != selection.seat) selection.followed_block.reset();
  selection.seat = seat;
  return selection;
}

Rect lane_cell(Rect area, unsigned lane, unsigned width) {
  return area.column(lane, width, std::clamp(area.w / static_cast<float>(width) * 0.2F, 0.8F, 3.F));
}

void draw_lanes(Canvas& canvas, Rect area, unsigned width, LaneMask lit, LaneMask dim, Color color,
                float height) {
  if (!canvas.visible(area)) return;
  const float tall = area.h * height;
  const float stub = std::min(tall * 0.4F, 2.F);
  const Color faint = mix(canvas.theme().line, color, 0.25F);
  const float pitch = area.w / static_cast<float>(width);
  if (pitch >= 2.9F * canvas.pixel()) {
    const Grid grid = on_whole_pixels(canvas, {area, width, 1, std::clamp(pitch * 0.2F, 0.8F, 3.F)});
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

void draw_warp_lanes(const Stage& stage, Rect area, const WarpState& warp) {
  const Look look = look_of(stage.theme, activity_of(warp.status.stall));
  draw_lanes(stage.canvas, area, stage.frame.plan().warp_width, warp.active, warp.present, look.color,
             look.height);
}

void draw_lane_box(const Stage& stage, Rect box, unsigned lane, bool lit, bool present, Color color) {
  const Theme& theme = stage.theme;
  if (lit)
    stage.canvas.box(box, color, 4);
  else
    stage.canvas.outline(box, present ? theme.waiting : theme.raised, 4);
  const float size = std::min({13.F, box.h * 0.85F, std::max(11.F, box.w * 0.55F)});
  if (box.w >= kNumberedLaneWidth && present)
    stage.canvas.text_if_fits(box, {std::to_string(lane)},
                              {size, lit ? theme.on_accent : theme.muted, Face::Bold, Align::Centre});
  else if (lane % 8 == 0 && present)
    stage.canvas.text({box.x, box.y - 13, 30, 12}, std::to_string(lane), {11, theme.muted});
  const Touch touch = stage.touch("lane", lane, box);
  if (stage.frame.selection.lane == lane || touch.hovered)
    stage.canvas.outline(box.inset(-2.5F), theme.text, 6, touch.hovered ? 1 : 2);
  Selection selection = stage.frame.selection;
  selection.lane = lane;
  stage.choose(touch, selection, View::Lane);
  stage.offer_dive(box, selection);
  if (touch.hovered && present)
    stage.ui.tip(touch, {capitalised(thread_name(stage.frame.plan(), stage.frame.slot(selection.seat).block,
                                                 selection.seat.warp, lane)),
                         "lane"});
}

Rect draw_lane_strip(const Stage& stage, Rect& area) {
  const Frame& frame = stage.frame;
  const unsigned width = frame.plan().warp_width;
  if (lane_cell(area, 0, width).w < kNumberedLaneWidth) area.cut_top(9);
  const Rect strip = area.cut_top(24, 14);
  for (unsigned lane = 0; lane < width; ++lane)
    draw_lane_box(stage, lane_cell(strip, lane, width), lane, frame.issue && frame.issue->active.has(lane),
                  present_lanes(frame).has(lane), stage.theme.good);
  return lane_cell(strip, frame.selection.lane.value_or(0), width);
}

void draw_cache_cells(const Stage& stage, Rect area, const CacheState& cache, Color color) {
  if (area.empty() || cache.capacity == 0) return;
  const std::size_t rows = std::max(1.F, std::floor(area.h / 11));
  const std::size_t count =
      cache.lines.empty() ? rows * static_cast<std::size_t>(std::max(1.F, area.w / 11)) : cache.lines.size();
  const Grid grid = on_whole_pixels(stage.canvas, square_cells(area, count));
  const float full = cache.share() * static_cast<float>(count);
  for (std::size_t i = 0; i < count; ++i) {
    float strength = std::clamp(full - static_cast<float>(i), 0.F, 1.F);
    if (!cache.lines.empty() && cache.lines[i].valid == 0)
      strength = 0;
    else if (!cache.lines.empty())
      strength = static_cast<double>(cache.lines[i].ready) > stage.time ? 0.1F : 1;
    stage.canvas.box(grid.cell(i),
                     strength > 0 ? mix(stage.theme.well, color, 0.3F + 0.55F * strength) : stage.theme.well,
                     2);
  }
}

void draw_traveller(const Stage& stage, Point at, bool carries_data, Color color, float radius) {
  if (carries_data) return stage.canvas.glow(at, radius, color);
  stage.canvas.disc(at, radius + 0.5F, stage.theme.panel);
  stage.canvas.outline(Rect::around(at, 2 * radius + 1, 2 * radius + 1), stage.theme.warning, radius + 1,
                       radius * 0.48F);
}

void draw_heading(const Stage& stage, Rect area, std::string_view title, std::string_view detail, Face face) {
  const auto clip = stage.canvas.cropped(area);
  area.cut_left(stage.canvas.text(area, title, {19, {}, face}), 16);
  stage.canvas.text(area.moved(0, 1.5F), detail, {13.5F, stage.theme.muted});
}

void draw_legend(const Stage& stage, Rect area) {
  const bool brief = area.w < 680;
  for (const Activity activity :
       {Activity::Issuing, Activity::Ready, Activity::Memory, Activity::Result, Activity::Barrier}) {
    Look look = look_of(stage.theme, activity);
    if (brief) look.label = look.brief_label();
    stage.canvas.icon(look.icon, area.cut_left(10, 5).centre(), 9, look.color);
    stage.canvas.box(area.cut_left(13, 6).with_height(13 * look.height), look.color, 2);
    area.cut_left(stage.canvas.text(area, look.label, {12.5F, stage.theme.muted}), 22);
  }
}

}  // namespace warpwalk
