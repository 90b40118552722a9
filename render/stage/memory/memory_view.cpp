// The Memory view: the selected warp's latest access, from its lanes to whatever serves them.
#include "core/base/phrases.h"
#include "core/session/access_cost.h"
#include "render/stage/memory/access_parts.h"

namespace warpwalk {
namespace {

struct Figure {
  std::string number, label;
  Color color;
};

std::vector<Figure> figures_of(const AccessScene& scene) {
  const Theme& theme = scene.stage.theme;
  const Access& access = scene.access;
  const AccessCost cost = cost_of(scene.stage.frame.preset(), scene.record);
  const auto noun = [](unsigned count, std::string_view word) {
    return counted(count, word).substr(with_commas(count).size() + 1);
  };
  Cycle done = scene.record.done;
  for (const Trip& trip : scene.record.trips) done = std::max(done, trip.done);
  const Figure time{with_commas(done - scene.record.when), "cycles, as modelled", theme.text};
  const unsigned lanes = access.footprint.active.count();
  const Figure request{std::to_string(lanes), noun(lanes, "lane") + " in 1 request", theme.text};
  if (access.kind == AccessKind::Atomic)
    return {request,
            {std::to_string(access.passes), "in the longest queue",
             access.passes > 1 ? theme.warning : theme.good},
            time};
  const Figure count{std::to_string(cost.count),
                     fmt::format("{}, {} at best", noun(cost.count, cost.unit), cost.least),
                     cost.count > cost.least ? theme.warning : theme.good};
  if (cost.unit == "pass" || cost.bytes_moved == 0) return {request, count, time};
  const double used = std::min(1.0, static_cast<double>(cost.bytes_wanted) / cost.bytes_moved);
  return {request, count, {percent(used), "of bytes used", used < 0.9 ? theme.warning : theme.good}, time};
}

void draw_figures(const AccessScene& scene, Rect area) {
  const std::vector<Figure> figures = figures_of(scene);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    Rect column = area.column(i, figures.size());
    scene.stage.canvas.text(column.cut_bottom(18), figures[i].label,
                            {13.5F, scene.stage.theme.muted, Face::Regular, Align::Centre});
    scene.stage.canvas.text(column, figures[i].number, {30, figures[i].color, Face::Bold, Align::Centre});
  }
}

}  // namespace

void AccessScene::draw_wire(unsigned lane, Point to, Color wire_color) const {
  const Selection& selection = stage.frame.selection;
  const bool chosen = selection.lane == lane ||
                      (selection.cell && lanes_touching(access, record.block, *selection.cell).has(lane));
  stage.canvas.curve(Curve::vertical(foot_of(lane), to), chosen ? stage.theme.text : wire_color.faded(0.8F),
                     chosen ? 2.6F : 1.3F);
}

void draw_memory(const Stage& stage, Rect area) {
  const Frame& frame = stage.frame;
  if (const Finding* finding = frame.selected_finding()) return draw_finding(stage, area, *finding);
  if (!frame.access) return draw_spaces(stage, area);
  const IssueRecord& record = *frame.access;
  const Access& access = record.accesses.front();
  Rect heading = area.cut_top(26, 3);
  if (stage.button("spaces", heading, "Map of spaces")) stage.requests.view = View::Spaces;
  draw_heading(stage, heading, frame.instruction(record.pc).opcode,
               record.accesses.size() > 1 && access.space != Space::Texture
                   ? fmt::format("the first of its {} requests", record.accesses.size())
                   : fmt::format("block {}, warp {}  ·  cycle {}", record.block, frame.selection.seat.warp,
                                 with_commas(record.when + 1)),
               Face::MonoBold);
  {
    const Rect source = area.cut_top(18, frame.plan().warp_width > 32 || area.w < 680 ? 20 : 12);
    const auto clip = stage.canvas.cropped(source);
    stage.canvas.text(source, frame.loaded->text_of_line(frame.loaded->line_of(record.pc)),
                      {13.5F, stage.theme.muted, Face::Mono});
  }
  const unsigned width = frame.plan().warp_width;
  const bool queues = access.kind == AccessKind::Atomic || access.space == Space::Shared;
  Rect lanes = area.cut_top(27);
  stage.canvas.text(lanes.cut_left(queues ? kTurnLabelWidth : kLevelLabelWidth), "lanes",
                    {13, stage.theme.muted});
  if (!queues) lanes.cut_right(4);
  const AccessScene scene{stage, record, access, lanes, color_of(stage.theme, access.space)};
  for (unsigned lane = 0; lane < width; ++lane)
    draw_lane_box(stage, lane_cell(scene.lanes, lane, width), lane, access.footprint.active.has(lane),
                  record.present.has(lane), stage.theme.good);
  draw_figures(scene, area.cut_bottom(56, 12));
  if (access.kind == AccessKind::Atomic)
    draw_atomic_queues(scene, area);
  else if (access.space == Space::Shared)
    draw_banks(scene, area);
  else
    draw_transactions(scene, area);
}

}  // namespace warpwalk
