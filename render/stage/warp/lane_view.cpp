// The Lane view: one thread, with its place in the grid, its operands bit by bit and its variables.
#include "core/exec/location.h"
#include "render/stage/parts.h"

namespace warpwalk {
namespace {

void draw_bits(const Stage& stage, Rect area, ptx::Type type, std::uint64_t bits, Color color) {
  const unsigned count = type == ptx::Type::Pred ? 1 : std::max(8U, 8 * ptx::bytes_of(type));
  const unsigned exponent = type == ptx::Type::F32 ? 8 : type == ptx::Type::F64 ? 11 : 0;
  if (count == 1) area = area.with_width(area.h);
  for (unsigned i = 0; i < count; ++i) {
    const Rect cell = area.column(i, count, count > 32 ? 0.8F : 1.5F);
    const Color part = exponent == 0 || i > exponent ? color
                       : i == 0                      ? stage.theme.constant
                                                     : stage.theme.warning;
    const bool set = (bits >> (count - 1 - i) & 1) != 0;
    stage.canvas.box(set ? cell : Rect{cell.x, cell.bottom() - 3, cell.w, 3}, set ? part : part.faded(0.4F),
                     1);
  }
}

void draw_value_card(const Stage& stage, Rect area, std::size_t index, unsigned lane, Color color) {
  const ptx::Operand& operand = stage.frame.instruction(stage.frame.issue->pc).operands[index];
  const std::uint64_t bits = issued_bits(stage.frame, index, lane);
  stage.canvas.card(area, stage.theme.raised, color.faded(0.7F));
  area = area.inset(10, 8);
  const auto clip = stage.canvas.cropped(area);
  const Rect top = area.cut_top(16);
  stage.canvas.text(top, issued_name(stage.frame, index), {13, color, Face::Mono});
  stage.canvas.text(top, ptx::kTypeNames[static_cast<unsigned>(operand.type)],
                    {12, stage.theme.muted, Face::Mono, Align::Right});
  draw_bits(stage, area.cut_bottom(10), operand.type, bits, color);
  stage.canvas.text(area, issued_text(stage.frame, index, lane), {22, {}, Face::MonoBold, Align::Centre});
}

void draw_operation(const Stage& stage, Rect area, unsigned lane) {
  const Frame& frame = stage.frame;
  const Theme& theme = stage.theme;
  const ptx::Instruction& instruction = frame.instruction(frame.current_pc());
  const bool runs = frame.issue && frame.issue->enabled.has(lane);
  const Rect unit = Rect::around(area.centre(),
                                 stage.canvas.measure(instruction.opcode, {18, {}, Face::MonoBold}) + 44, 42);
  const float height = std::min(88.F, area.h * 0.31F);
  for (const bool results : {false, true}) {
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; runs && i < instruction.operands.size() && shown.size() < 4; ++i)
      if ((i < instruction.result_count) == results && instruction.operands[i].bank != ptx::Bank::None)
        shown.push_back(i);
    const Rect row = Rect{area.x, results ? area.bottom() - height : area.y, area.w, height}.with_width(
        std::min(area.w, 250 * static_cast<float>(shown.size())));
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const Rect card = row.column(i, shown.size(), 12);
      const Point port = unit.inset(14, 0).column(i, shown.size()).at(0.5F, results ? 1 : 0);
      const Curve wire =
          results ? Curve::vertical(port, card.at(0.5F, 0)) : Curve::vertical(card.at(0.5F, 1), port);
      const Color color = results ? theme.good : theme.accent;
      stage.canvas.curve(wire, theme.line, 3);
      const float t = 2 * stage.progress(frame.issue->when, frame.issue->done) - (results ? 1 : 0);
      if (t > 0 && t < 1) stage.canvas.glow(wire.at(t), 4, color);
      draw_value_card(stage, card, shown[i], lane, color);
    }
  }
  stage.canvas.card(unit, runs ? theme.good : theme.well, runs ? theme.good : theme.waiting, 21);
  stage.canvas.text(unit, instruction.opcode,
                    {18, runs ? theme.on_accent : theme.muted, Face::MonoBold, Align::Centre});
  if (!runs)
    stage.canvas.text(area.with_height(20).moved(0, 44),
                      frame.issue ? "This lane takes no part in it." : "Not issued yet.",
                      {14, theme.muted, Face::Regular, Align::Centre});
}

void draw_lane_facts(const Stage& stage, Rect area, unsigned lane) {
  const Frame& frame = stage.frame;
  const Launch& launch = frame.plan().launch;
  const Seat seat = frame.selection.seat;
  std::vector<std::pair<std::string, std::string>> facts{
      {"blockIdx", position_text(launch.grid, frame.slot(seat).block)},
      {"threadIdx", position_text(launch.block, seat.warp * frame.plan().warp_width + lane)}};
  for (auto variable = frame.variables.rbegin();
       variable != frame.variables.rend() && facts.size() < (area.w < 680 ? 4 : 6); ++variable)
    if (variable->known.has(lane) && variable->type->kind == DataType::Kind::Scalar)
      facts.emplace(facts.begin() + 2, variable->name,
                    variable->waiting.has(lane)
                        ? "waiting"
                        : value_text(frame, *variable->type, variable->values[lane], 10));
  for (std::size_t i = 0; i < facts.size(); ++i) {
    const Rect card = area.column(i, std::max<std::size_t>(facts.size(), 4), 8);
    stage.canvas.box(card, stage.theme.raised, 7);
    const auto clip = stage.canvas.cropped(card);
    stage.canvas.text(card.inset(9, 6).row(0, 2), facts[i].first, {12.5F, stage.theme.muted, Face::Mono});
    stage.canvas.text(card.inset(9, 6).row(1, 2), facts[i].second, {17, {}, Face::MonoBold});
  }
}

}  // namespace

void draw_lane(const Stage& stage, Rect area) {
  const Frame& frame = stage.frame;
  const Selection& selection = frame.selection;
  const unsigned lane = selection.lane.value_or(0);
  const std::uint64_t block = frame.slot(selection.seat).block;
  const LaneMask present = present_lanes(frame);
  Rect heading = area.cut_top(26, 10);
  const bool follows = selection.followed_block.has_value();
  const std::string_view label = follows ? "Following" : "Follow this thread";
  if (stage.button("follow", heading, label, follows,
                   "Steps and breakpoints then heed only this thread (F)")) {
    Selection next = selection;
    next.lane = lane;
    next.followed_block = follows ? std::nullopt : std::optional(block);
    stage.select(next);
  }
  draw_heading(stage, heading, fmt::format("Lane {}", lane),
               present.has(lane) ? fmt::format("runs {}, in warp {} on SM {}",
                                               thread_name(frame.plan(), block, selection.seat.warp, lane),
                                               selection.seat.warp, selection.seat.multiprocessor)
                                 : "has no thread");
  stage.canvas.outline(draw_lane_strip(stage, area).inset(-2.5F), stage.theme.text, 6, 2);
  if (frame.issue && is_matrix_product(frame.instruction(frame.issue->pc)))
    return draw_matrix_product(stage, area, *frame.issue);
  if (present.has(lane)) draw_lane_facts(stage, area.cut_top(56, 14), lane);
  const Rect source = area.cut_top(30, 16);
  if (const std::string_view text = frame.loaded->text_of_line(frame.loaded->line_of(frame.current_pc()));
      !text.empty()) {
    stage.canvas.box(source, stage.theme.tint(stage.theme.accent), 6);
    const auto clip = stage.canvas.cropped(source);
    stage.canvas.text(source.inset(12, 0), text, {15, {}, Face::Mono, Align::Centre});
  }
  draw_operation(stage, area, lane);
}

}  // namespace warpwalk
