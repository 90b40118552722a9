#include "render/stage/memory/memory_view.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/shown_opcode.h"
#include "core/session/access_cost.h"
#include "render/stage/memory/finding_picture.h"
#include "render/stage/memory/queues_picture.h"
#include "render/stage/memory/spaces_view.h"
#include "render/stage/memory/transactions_picture.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/looks.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

struct Figure {
  std::string number, label;
  Color color;
};

std::vector<Figure> figures_of(const AccessContext& context) {
  const Theme& theme = context.stage.theme;
  const Access& access = context.access;
  const AccessCost cost = cost_of(context.stage.frame.preset(), context.record);
  const auto noun = [](unsigned count, std::string_view word) {
    return std::string(after(counted(count, word), " "));
  };
  Cycle done = context.record.done;
  for (const Trip& trip : context.record.trips) done = std::max(done, trip.done);
  const Figure time{with_commas(done - context.record.when), "cycles, as modelled", theme.text};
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

void draw_figures(const AccessContext& context, Rect area) {
  const std::vector<Figure> figures = figures_of(context);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    Rect column = area.column(i, figures.size());
    context.stage.canvas.text(column.cut_bottom(18), figures[i].label,
                              {font::kBody, context.stage.theme.muted, Face::Regular, Align::Centre});
    context.stage.canvas.text(column, figures[i].number, {30, figures[i].color, Face::Bold, Align::Centre});
  }
}

void draw_access_heading(const StageContext& stage, Rect area, const IssueRecord& record) {
  if (stage.button("spaces", area, "Map of spaces")) stage.go_to(View::Spaces);
  const bool several = record.accesses.size() > 1 && record.accesses.front().space != Space::Texture;
  draw_heading(stage.canvas, area, shown_opcode(stage.frame.instruction(record.pc)),
               several ? fmt::format("the first of its {} requests", record.accesses.size())
                       : issue_label(stage.frame, record),
               Face::MonoBold);
}

void draw_access_source(const StageContext& stage, Rect area, ptx::Pc pc) {
  const auto clip = stage.canvas.cropped(area);
  stage.canvas.text(area, source_of(stage.frame, pc), {font::kBody, stage.theme.muted, Face::Mono});
}

}  // namespace

void draw_memory_view(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  if (const Finding* finding = frame.selected_finding()) return draw_finding(stage, area, *finding);
  if (!frame.access) return draw_spaces_view(stage, area);
  const IssueRecord& record = *frame.access;
  const Access& access = record.accesses.front();
  draw_access_heading(stage, area.cut_top(kHeadingHeight, 3), record);
  const bool numbers_above_lanes = frame.plan().warp_width > 32 || area.w < 680;
  draw_access_source(stage, area.cut_top(18, numbers_above_lanes ? 20 : 12), record.pc);

  const bool takes_turns = access.kind == AccessKind::Atomic || access.space == Space::Shared;
  Rect lanes = area.cut_top(27);
  stage.canvas.text(lanes.cut_left(takes_turns ? kTurnLabelWidth : kLevelLabelWidth), "lanes",
                    {font::kBody, stage.theme.muted});
  if (!takes_turns) lanes.cut_right(4);
  draw_lane_boxes(stage, lanes, access.footprint.active);

  const AccessContext context{stage, record, access, lanes, color_of(stage.theme, access.space)};
  draw_figures(context, area.cut_bottom(56, gap::kWide));
  if (access.kind == AccessKind::Atomic)
    draw_atomic_queues(context, area);
  else if (access.space == Space::Shared)
    draw_banks(context, area);
  else
    draw_transactions(context, area);
}

}  // namespace warpwalk
