// The Warp view: one instruction across its lanes, with the tree of paths, a shuffle's arrows or the barrier.
#include "core/base/phrases.h"
#include "render/stage/parts.h"

namespace warpwalk {
namespace {

constexpr float kWarpLabelWidth = 86;

struct OperandRow {
  std::string label;
  std::size_t index;
  bool is_result;
};

// A pointer's row is named after its array, and its cells hold only the subscripts.
std::string cell_text(const Frame& frame, const OperandRow& row, unsigned lane, unsigned room) {
  std::string text = issued_text(frame, row.index, lane, room);
  if (!text.starts_with('&')) return text;
  const std::size_t open = text.find('[');
  if (open == std::string::npos) return "&";
  text.erase(0, open);
  if (text.size() > room) text = text.substr(0, text.rfind(']') + 1);
  if (text.size() > room) std::erase_if(text, [](char c) { return c == '['; });
  if (!text.starts_with('[')) {
    text.pop_back();
    std::ranges::replace(text, ']', ',');
  }
  return text;
}

std::vector<OperandRow> operand_rows(const Frame& frame, std::size_t most) {
  std::vector<OperandRow> rows;
  if (!frame.issue) return rows;
  const IssueRecord& issue = *frame.issue;
  const ptx::Instruction& instruction = frame.instruction(issue.pc);
  const auto add = [&](std::size_t index) {
    const ptx::Operand& operand = instruction.operands[index];
    if (operand.bank == ptx::Bank::None || (operand.is_literal() && instruction.operands.size() > most))
      return;
    OperandRow row{issued_name(frame, index), index, index < instruction.result_count};
    std::set<std::string> arrays;
    for (const unsigned lane : issue.enabled)
      if (const std::string text = issued_text(frame, index, lane); text.starts_with('&'))
        arrays.insert(text.substr(0, text.find('[')));
    if (!arrays.empty())
      row.label = arrays.size() == 1 ? *arrays.begin() : fmt::format("{} arrays", arrays.size());
    rows.push_back(std::move(row));
  };
  const std::size_t sources = std::ranges::count_if(instruction.sources(), &ptx::Operand::is_register);
  const std::size_t results =
      std::min<std::size_t>(instruction.result_count, most - std::clamp<std::size_t>(sources, 1, most - 1));
  for (std::size_t i = instruction.result_count;
       i < instruction.operands.size() && rows.size() + results < most; ++i)
    add(i);
  for (std::size_t i = 0; i < results; ++i) add(i);
  return rows;
}

// Returns the selected lane's box.
Rect draw_band(const Stage& stage, Rect area, unsigned first, unsigned count,
               const std::vector<OperandRow>& rows, std::size_t row_count) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const IssueRecord* issue = frame.issue.get();
  const bool branches = issue != nullptr && frame.instruction(issue->pc).kind == ptx::Kind::Branch;
  const LaneMask present = present_lanes(frame);
  const LaneMask lit = issue == nullptr ? LaneMask{} : branches ? issue->active : issue->enabled;
  const float flash =
      issue == nullptr ? 1 : std::clamp(stage.progress(issue->when, issue->when + 1), 0.F, 1.F);
  const bool arrived = issue == nullptr || frame.instruction(issue->pc).kind == ptx::Kind::Compute ||
                       stage.time >= static_cast<double>(issue->done);

  canvas.box(area, theme.raised, 7);
  if (present.bits >> first == 0) {
    canvas.text(area,
                fmt::format("The block leaves lanes {}–{} without a thread.", present.count(),
                            frame.plan().warp_width - 1),
                {13.5F, theme.muted, Face::Regular, Align::Centre});
    return {};
  }
  area = area.inset(8, area.h < 100 ? 2 : 7);
  Rect labels = area.cut_left(kWarpLabelWidth - 8);
  const auto row_of = [&](Rect column, std::size_t row) {
    return column.row(row, row_count + 1, area.h < 100 ? 1 : 2);
  };
  const float size = std::min(15.F, row_of(area, 0).h * 0.92F);
  const auto room = static_cast<unsigned>(area.column(0, count, 3).w / (11.F * 0.6F));
  canvas.text(row_of(labels, 0), "lane", {std::min(size, 13.F), theme.muted});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto clip = canvas.cropped(labels);
    canvas.text(row_of(labels, row + 1), (rows[row].is_result ? "→" : "") + rows[row].label,
                {std::min(size, 13.5F), rows[row].is_result ? theme.good : theme.muted, Face::Mono});
  }
  if (issue == nullptr)
    canvas.text(row_of(area, 1).moved(0, row_of(area, 1).h / 2),
                "Each lane's values show here once the warp issues.",
                {13.5F, theme.muted, Face::Regular, Align::Centre});
  if (branches) canvas.text(row_of(labels, rows.size() + 1), "jumps?", {size, theme.good});

  // One size for a whole row, which its longest value decides.
  std::vector<float> sizes(rows.size(), size);
  for (std::size_t row = 0; row < rows.size(); ++row)
    for (const unsigned lane : lit) {
      const auto letters = static_cast<float>(cell_text(frame, rows[row], lane, room).size());
      sizes[row] = std::min(sizes[row], std::max(11.F, (area.column(0, count, 3).w - 4) / 0.6F / letters));
    }
  Rect selected;
  for (unsigned lane = first; lane < std::min(first + count, frame.plan().warp_width); ++lane) {
    const Rect column = area.column(lane - first, count, 3);
    if (frame.selection.lane == lane) canvas.box(column.inset(-1.5F, -2), theme.accent.faded(0.16F), 5);
    if (frame.selection.lane.value_or(0) == lane) selected = column;
    draw_lane_box(stage, row_of(column, 0), lane, lit.has(lane), present.has(lane),
                  mix(theme.text, theme.good, 0.5F + flash / 2));
    if (!lit.has(lane)) {
      if (present.has(lane) && issue != nullptr)
        canvas.hatch(
            Rect{column.x, row_of(column, 1).y, column.w, column.bottom() - row_of(column, 1).y}.inset(2),
            theme.line, 9);
      continue;
    }
    if (branches) {
      const bool jumps = issue->enabled.has(lane);
      canvas.text(row_of(column, rows.size() + 1), jumps ? "yes" : "no",
                  {size, jumps ? theme.good : theme.warning, Face::Bold, Align::Centre});
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Rect cell = row_of(column, row + 1);
      const bool result = rows[row].is_result;
      const auto fade = canvas.faded(result ? flash : 1);
      if (result) canvas.box(cell, theme.tint(arrived ? theme.good : theme.warning, 0.2F), 3);
      const std::string text = cell_text(frame, rows[row], lane, room);
      const TextStyle style{sizes[row],
                            !result   ? theme.text
                            : arrived ? theme.good
                                      : theme.warning,
                            Face::Mono, Align::Centre};
      canvas.text_if_fits(cell, {text, "…"}, style);
    }
  }
  return selected;
}

void draw_shuffle(const Stage& stage, Rect area, const IssueRecord& issue) {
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
    const Color color = chosen ? theme.text : source == lane ? theme.line : theme.accent.faded(0.75F);
    stage.canvas.curve(wire, color, chosen ? 2.5F : 1.3F);
    stage.canvas.polygon({wire.to + Point{-3.5F, -2}, wire.to + Point{3.5F, -2}, wire.to + Point{0, 5}},
                         color);
    if (t > 0 && t < 1 && source != lane) stage.canvas.glow(wire.at(ease(t)), 2.6F, theme.accent);
  }
  draw_lanes(stage.canvas, from, width, givers, issue.present, theme.accent);
  draw_lanes(stage.canvas, to, width, issue.enabled, issue.present, theme.good);
}

// The block's warps as runners on a track through the kernel, with a gate at each barrier.
void draw_track(const Stage& stage, Rect area) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const ptx::Function& kernel = frame.loaded->program().functions.front();
  const std::uint32_t warps = frame.seating().warps;
  Rect scale = area.cut_bottom(14, 4);
  scale.cut_left(kWarpLabelWidth + 8);
  scale.cut_right(10);
  area.h = std::min(area.h, 40 * static_cast<float>(warps));
  scale.y = area.bottom() + 4;
  const auto x_of = [&](ptx::Pc pc) {
    return scale.x + scale.w * std::min(1.F, static_cast<float>(pc - kernel.entry) /
                                                 static_cast<float>(std::max(1U, kernel.end - kernel.entry)));
  };
  float free_from = area.x;
  int last_line = 0;
  for (ptx::Pc pc = kernel.entry; pc < kernel.end; ++pc) {
    const ptx::Instruction& instruction = frame.instruction(pc);
    if (instruction.kind == ptx::Kind::Barrier)
      canvas.box({x_of(pc) + 5, area.y, 3, area.h}, theme.barrier, 1.5F);
    const bool new_line = instruction.line > last_line;
    if (!new_line || x_of(pc) < free_from || x_of(pc) + 44 > scale.right()) continue;
    last_line = instruction.line;
    canvas.box({x_of(pc), area.y, 1, area.h + 14}, theme.raised);
    free_from = x_of(pc) + 14 +
                canvas.text({x_of(pc) + 4, scale.y, 50, scale.h}, fmt::format("line {}", instruction.line),
                            {11.5F, theme.muted});
  }
  Seat seat = frame.selection.seat;
  for (seat.warp = 0; seat.warp < warps; ++seat.warp) {
    const Rect row = area.row(seat.warp, warps);
    const WarpState& warp = frame.warp(seat);
    const bool chosen = seat == frame.selection.seat;
    const Look look = look_of(theme, activity_of(warp.status.stall));
    const ptx::Pc last = frame.recent.warps[frame.seating().warp_index(seat)].pc;
    const float x = last == ptx::kNoPc                     ? scale.x
                    : warp.status.stall == Stall::Finished ? scale.right()
                                                           : x_of(last);
    canvas.text_if_fits(
        {row.x, row.y, kWarpLabelWidth, row.h}, {fmt::format("warp {}", seat.warp)},
        {row.h > 16 ? 12.5F : 11, chosen ? theme.text : theme.muted, chosen ? Face::Bold : Face::Regular});
    const Rect rail = Rect{scale.x, row.y, scale.w, row.h}.with_height(std::min(3.F, row.h * 0.4F));
    canvas.box(rail, theme.line.faded(0.45F), 1.5F);
    canvas.box({rail.x, rail.y, x - rail.x, rail.h}, chosen ? theme.muted : theme.line, 1.5F);
    const float radius = std::clamp(row.h * 0.44F, 2.F, 10.F);
    const Point runner{x - (warp.status.stall == Stall::Barrier ? radius - 4 : 0), row.centre().y};
    canvas.disc(runner, radius, look.color);
    if (radius > 5 && last != ptx::kNoPc)
      canvas.icon(look.icon, runner, radius * 0.9F,
                  activity_of(warp.status.stall) == Activity::Idle ? theme.muted : theme.on_accent);
    stage.choose(stage.touch("runner", seat.warp, row), stage.with_seat(seat), View::Warp);
  }
}

// The warp's paths. While it has only one, the rest of the room goes to the block's other warps.
void draw_progress(const Stage& stage, Rect area) {
  const Frame& frame = stage.frame;
  const Warp absent;
  const Warp& after = frame.block ? frame.block->warps[frame.selection.seat.warp] : absent;
  const Warp& before = frame.issue && frame.block ? frame.issue->before : after;
  const float t = frame.issue ? ease(stage.progress(frame.issue->when, frame.issue->when + 1)) : 1;
  const Rect title = area.h > 130 ? area.cut_top(20, 5) : Rect{};
  const bool parted = (t < 0.5F ? before : after).paths.size() > 1;
  if (!after.finished()) draw_paths(stage, area, before, after, t);
  const auto fade =
      stage.canvas.faded((before.paths.size() > 1) == (after.paths.size() > 1) ? 1 : std::abs(2 * t - 1));
  stage.canvas.text(title,
                    parted             ? "The warp's paths, which run one at a time"
                    : after.finished() ? "How far the block's warps have come"
                                       : "The warp's one path, and how far the block's warps have come",
                    {14, {}, Face::Bold});
  if (parted) return stage.explain("paths", 0, area, {"", "divergence"});
  area.cut_top(kLonePathHeight, 6);
  draw_track(stage, area);
}

void draw_instruction_heading(const Stage& stage, Rect area) {
  const Frame& frame = stage.frame;
  const ptx::Instruction& instruction = frame.instruction(frame.current_pc());
  const auto clip = stage.canvas.cropped(area);
  Rect top = area.cut_top(26, 3);
  const std::string who =
      fmt::format("block {}, warp {}", frame.slot(frame.selection.seat).block, frame.selection.seat.warp);
  top.cut_right(
      stage.canvas.text(top,
                        frame.issue ? fmt::format("{}  ·  cycle {}", who, with_commas(frame.issue->when + 1))
                                    : "not issued yet",
                        {13.5F, stage.theme.muted, Face::Regular, Align::Right}),
      14);
  top.cut_left(stage.canvas.text(top, instruction.opcode, {19, {}, Face::MonoBold}), 12);
  stage.canvas.text(top, instruction.text, {16, stage.theme.muted, Face::Mono});
  if (instruction.form != nullptr)
    area.cut_left(stage.canvas.text(area, instruction.form->description, {13.5F, stage.theme.muted}), 24);
  stage.canvas.text_if_fits(area, {frame.loaded->text_of_line(frame.loaded->line_of(frame.current_pc()))},
                            {13.5F, stage.theme.accent, Face::Mono, Align::Right});
}

}  // namespace

Rect draw_warp(const Stage& stage, Rect area) {
  const Frame& frame = stage.frame;
  draw_instruction_heading(stage, area.cut_top(48, 8));
  if (frame.issue && is_matrix_product(frame.instruction(frame.issue->pc))) {
    const Rect selected = draw_lane_strip(stage, area);
    draw_matrix_product(stage, area, *frame.issue);
    return selected;
  }
  const unsigned width = frame.plan().warp_width;
  const unsigned across = std::min(width, area.w > 1250 && width > 32 ? 32U : 16U);
  const auto bands = static_cast<unsigned>(divide_up(width, across));
  constexpr std::size_t kRows = 4;
  const Rect table = area.cut_top(area.h * (bands > 2 ? 0.73F : bands == 2 ? 0.56F : 0.35F), 10);
  const std::vector<OperandRow> rows = operand_rows(frame, kRows);
  Rect selected;
  for (unsigned band = 0; band < bands; ++band) {
    const Rect place = draw_band(stage, table.row(band, bands, bands > 2 ? 4 : 8), band * across, across,
                                 rows, std::max<std::size_t>(rows.size(), 2));
    if (!place.empty()) selected = place;
  }

  if (frame.issue && !frame.issue->source_lanes.empty()) {
    stage.canvas.text(area.cut_top(20, 6), "Values cross between lanes", {14, {}, Face::Bold});
    draw_shuffle(stage, area, *frame.issue);
  } else {
    draw_progress(stage, area);
  }
  return selected;
}

}  // namespace warpwalk
