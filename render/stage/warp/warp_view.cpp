#include "render/stage/warp/warp_view.h"

#include "core/narration/caption.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/marks.h"
#include "render/stage/warp/matrix_picture.h"
#include "render/stage/warp/operand_table.h"
#include "render/stage/warp/paths_picture.h"
#include "render/stage/warp/track_picture.h"

namespace warpwalk {
namespace {

constexpr TextStyle kSectionTitle{14, {}, Face::Bold};

void draw_shuffle(const StageContext& stage, Rect area, const IssueRecord& issue) {
  const unsigned width = stage.frame.plan().warp_width;
  const Theme& theme = stage.theme;
  Rect labels = area.cut_left(kWarpLabelWidth);
  const Rect from = area.cut_top(16);
  const Rect to = area.cut_bottom(16);
  stage.canvas.text(labels.cut_top(16), "gives", {13, theme.accent});
  stage.canvas.text(labels.cut_bottom(16), "receives", {13, theme.good});
  const float t = stage.progress(issue.when, issue.done);
  LaneMask givers;
  for (const unsigned lane : issue.enabled) {
    if (lane >= issue.source_lanes.size() || issue.source_lanes[lane] >= width) continue;
    const unsigned source = issue.source_lanes[lane];
    givers |= LaneMask::only(source);
    const Curve wire = Curve::vertical(lane_cell(from, source, width).at(0.5F, 1),
                                       lane_cell(to, lane, width).at(0.5F, 0) - Point{0, 5});
    const bool chosen = stage.frame.selection.lane == lane;
    const Color usual = source == lane ? theme.line : theme.accent.faded(0.75F);
    const Color color = chosen ? theme.text : usual;
    stage.canvas.curve(wire, color, chosen ? 2.5F : 1.3F);
    stage.canvas.polygon({wire.to + Point{-3.5F, -2}, wire.to + Point{3.5F, -2}, wire.to + Point{0, 5}},
                         color);
    if (t > 0 && t < 1 && source != lane) stage.canvas.glow(wire.at(ease(t)), 2.6F, theme.accent);
  }
  draw_lanes(stage.canvas, from, width, givers, issue.present, theme.accent);
  draw_lanes(stage.canvas, to, width, issue.enabled, issue.present, theme.good);
}

// The warp's paths. While it has only one, the rest of the room goes to the block's other warps.
void draw_progress(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  const Warp absent;
  const Warp& to = frame.block ? frame.block->warps[frame.selection.seat.warp] : absent;
  const Warp& from = frame.issue && frame.block ? frame.issue->before : to;
  const float t = frame.issue ? ease(stage.progress(frame.issue->when, frame.issue->when + 1)) : 1;
  const auto has_parted = [](const Warp& warp) { return warp.paths.size() > 1; };
  const Rect title = area.h > 130 ? area.cut_top(20, 5) : Rect{};
  if (!to.finished()) draw_paths(stage, area, from, to, t);

  const auto fade = stage.canvas.faded(has_parted(from) == has_parted(to) ? 1 : dip(t));
  if (has_parted(t < 0.5F ? from : to)) {
    stage.canvas.text(title, "The warp's paths, which run one at a time", kSectionTitle);
    return stage.explain("paths", 0, area, {"", "divergence"});
  }
  stage.canvas.text(title,
                    to.finished() ? "How far the block's warps have come"
                                  : "The warp's one path, and how far the block's warps have come",
                    kSectionTitle);
  area.cut_top(kLonePathHeight, 6);
  draw_track(stage, area);
}

void draw_instruction_heading(const StageContext& stage, Rect area) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const ptx::Instruction& instruction = frame.instruction(frame.current_pc());
  const auto clip = canvas.cropped(area);
  Rect top = area.cut_top(kHeadingHeight, 3);
  const std::string when = frame.issue ? issue_label(frame, *frame.issue) : "not issued yet";
  top.cut_right(canvas.text(top, when, {13.5F, theme.muted, Face::Regular, Align::Right}), 14);
  top.cut_left(canvas.text(top, instruction.opcode, {19, {}, Face::MonoBold}), 12);
  canvas.text(top, instruction.text, {16, theme.muted, Face::Mono});
  if (instruction.form != nullptr)
    area.cut_left(canvas.text(area, instruction.form->description, {13.5F, theme.muted}), 24);
  canvas.text_if_fits(area, {source_of(frame, frame.current_pc())},
                      {13.5F, theme.accent, Face::Mono, Align::Right});
}

}  // namespace

Rect draw_warp_view(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  draw_instruction_heading(stage, area.cut_top(48, 8));
  if (frame.issue && is_matrix_product(frame.instruction(frame.issue->pc))) {
    const Rect selected = draw_lane_strip(stage, area);
    draw_matrix_product(stage, area, *frame.issue);
    return selected;
  }
  const Rect selected = draw_operand_table(stage, area);
  if (frame.issue && !frame.issue->source_lanes.empty()) {
    stage.canvas.text(area.cut_top(20, 6), "Values cross between lanes", kSectionTitle);
    draw_shuffle(stage, area, *frame.issue);
  } else {
    draw_progress(stage, area);
  }
  return selected;
}

}  // namespace warpwalk
