#include "render/stage/warp/warp_view.h"

#include <fmt/core.h>

#include "core/narration/caption.h"
#include "core/narration/shown_opcode.h"
#include "core/narration/statement_words.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/marks.h"
#include "render/stage/warp/code_excerpt.h"
#include "render/stage/warp/matrix_picture.h"
#include "render/stage/warp/operand_table.h"
#include "render/stage/warp/paths_picture.h"
#include "render/stage/warp/statement_heading.h"
#include "render/stage/warp/track_picture.h"
#include "render/stage/warp/value_table.h"

namespace warpwalk {
namespace {

constexpr TextStyle kSectionTitle{font::kLead, {}, Face::Bold};

struct Shuffle {
  LaneMask present, enabled;
  std::span<const std::uint8_t> source_lanes;
  float progress = 0;
};

void draw_shuffle(const StageContext& stage, Rect area, const Shuffle& shuffle) {
  stage.canvas.text(area.cut_top(tall::kRow, gap::kSnug), "Values cross between lanes", kSectionTitle);
  const unsigned width = stage.frame.plan().warp_width;
  const Theme& theme = stage.theme;
  Rect labels = area.cut_left(kWarpLabelWidth);
  const Rect from = area.cut_top(16);
  const Rect to = area.cut_bottom(16);
  stage.canvas.text(labels.cut_top(16), "gives", {font::kBody, theme.accent});
  stage.canvas.text(labels.cut_bottom(16), "receives", {font::kBody, theme.good});
  const float t = shuffle.progress;
  LaneMask givers;
  for (const unsigned lane : shuffle.enabled) {
    if (lane >= shuffle.source_lanes.size() || shuffle.source_lanes[lane] >= width) continue;
    const unsigned source = shuffle.source_lanes[lane];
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
  draw_lanes(stage.canvas, from, width, givers, shuffle.present, theme.accent);
  draw_lanes(stage.canvas, to, width, shuffle.enabled, shuffle.present, theme.good);
}

// The warp's paths. While it has only one, the rest of the room goes to the block's other warps.
void draw_progress(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  const Warp absent;
  const Warp& to = frame.block ? frame.block->warps[frame.selection.seat.warp] : absent;
  const Warp& from = frame.issue && frame.block ? frame.issue->before : to;
  const float t = frame.issue ? ease(stage.progress(frame.issue->when, frame.issue->when + 1)) : 1;
  const auto has_parted = [](const Warp& warp) { return warp.paths.size() > 1; };
  const Rect title = area.h > 130 ? area.cut_top(tall::kRow, 5) : Rect{};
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
  area.cut_top(kLonePathHeight, gap::kSnug);
  draw_track(stage, area);
}

void draw_instruction_heading(const StageContext& stage, Rect area) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const ptx::Instruction& instruction = frame.instruction(frame.current_pc());
  const auto clip = canvas.cropped(area);
  Rect top = area.cut_top(kHeadingHeight, 3);
  draw_level_switch(stage, top);
  const std::string when = frame.issue ? issue_label(frame, *frame.issue) : "not issued yet";
  top.cut_right(canvas.text(top, when, {font::kBody, theme.muted, Face::Regular, Align::Right}), 14);
  top.cut_left(canvas.text(top, shown_opcode(instruction), {font::kTitle, {}, Face::MonoBold}), gap::kWide);
  canvas.text(top, instruction.text, {font::kLarge, theme.muted, Face::Mono});
  if (instruction.form != nullptr)
    area.cut_left(canvas.text(area, instruction.form->description, {font::kBody, theme.muted}), gap::kBroad);
  canvas.text_if_fits(area, {source_of(frame, frame.current_pc())},
                      {font::kBody, theme.accent, Face::Mono, Align::Right});
}

void draw_written_out(const StageContext& stage, Rect area) {
  const StatementRecord& record = *stage.frame.statement;
  const unsigned lane = telling_lane(stage.frame);
  const std::string sum = record.lanes.has(lane) ? written_out(record, lane, value_writer(stage.frame)) : "";
  if (sum.empty() && record.lanes.has(lane)) return;
  stage.canvas.text(area.cut_left(kWarpLabelWidth), fmt::format("Lane {}", lane),
                    {font::kLead, stage.theme.muted, Face::Bold});
  const auto clip = stage.canvas.cropped(area);
  if (sum.empty())
    stage.canvas.text(area,
                      record.alive.has(lane) ? "is elsewhere, and sits this out" : "has no thread running",
                      {font::kLead, stage.theme.muted});
  else
    stage.canvas.text(
        area, sum,
        verbatim(
            {std::clamp(area.w * 1.6F / static_cast<float>(sum.size()), 14.F, 21.F), {}, Face::MonoBold}));
}

Rect draw_before_start(const StageContext& stage, Rect area) {
  Rect heading = area.cut_top(kHeadingHeight, gap::kLoose);
  draw_level_switch(stage, heading);
  draw_heading(stage.canvas, heading, stage.frame.loaded->signature.name, "has not started in this warp",
               Face::MonoBold);
  const Rect selected = draw_lane_strip(stage, area);
  stage.canvas.text(area.cut_top(60),
                    "Step forward, and each statement shows here with its values in every lane.",
                    {font::kLead, stage.theme.muted, Face::Regular, Align::Centre});
  return selected;
}

// The code keeps its share whatever the statement, so that the picture does not jump from step to step.
Rect draw_statement(const StageContext& stage, Rect area) {
  constexpr float kWiresHeight = 120;
  const StatementRecord& record = *stage.frame.statement;
  draw_statement_heading(stage, area.cut_top(kHeadingHeight, gap::kUsual));
  const bool is_shuffle = !record.source_lanes.empty();
  const float share = record.present.count() > 32 && area.w <= 1250 ? 0.25F : 0.41F;
  draw_code_excerpt(
      stage, area.cut_top(std::max(36.F, area.h * share - (is_shuffle ? kWiresHeight : 0)), gap::kUsual));
  if (is_shuffle)
    draw_shuffle(
        stage, area.cut_bottom(kWiresHeight - 8, gap::kUsual),
        {record.present, record.lanes, record.source_lanes, stage.progress(record.when, record.when + 1)});
  const ValueTable table(stage, area.w, area.h - 36);
  if (!table.empty()) {
    draw_written_out(stage, area.cut_top(30, gap::kSnug));
    return table.draw(area.cut_top(table.height()));
  }
  const Rect selected = draw_lane_strip(stage, area);
  stage.canvas.text(area.cut_top(tall::kRow, 5), "How far the block's warps have come", kSectionTitle);
  draw_track(stage, area);
  return selected;
}

}  // namespace

Rect draw_warp_view(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  if (shows_statement(frame)) return draw_statement(stage, area);
  if (frame.shows_statements() && !frame.statement) return draw_before_start(stage, area);
  draw_instruction_heading(stage, area.cut_top(48, gap::kUsual));
  if (frame.issue && is_matrix_product(frame.instruction(frame.issue->pc))) {
    const Rect selected = draw_lane_strip(stage, area);
    draw_matrix_product(stage, area, *frame.issue);
    return selected;
  }
  const Rect selected = draw_operand_table(stage, area);
  if (frame.issue && !frame.issue->source_lanes.empty()) {
    const IssueRecord& issue = *frame.issue;
    draw_shuffle(stage, area,
                 {issue.present, issue.enabled, issue.source_lanes, stage.progress(issue.when, issue.done)});
  } else {
    draw_progress(stage, area);
  }
  return selected;
}

}  // namespace warpwalk
