#include "render/stage/data/flow_working.h"

#include <fmt/core.h>

#include "render/stage/data/flow_paint.h"

namespace warpwalk {
namespace {

// It shrinks, then takes two lines, and at last gives way to its brief form. Returns the room that it took.
Rect draw_statement(Canvas& canvas, Rect room, const std::string& text, const std::string& brief, Color ink) {
  constexpr float kLeastSize = 13, kWrappedSize = 12;
  TextStyle style{font::kTitle, ink, Face::Mono, Align::Centre, true};
  const float fitted = style.size * (room.w - 14) / canvas.measure(text, style);
  if (fitted < kLeastSize) {
    style.size = kWrappedSize;
    if (canvas.paragraph_height(room.w - 12, text, style) <= room.h + 1) {
      canvas.paragraph(room.inset(gap::kSnug, 0), text, style);
      return room.inset(10, 0);
    }
    if (text != brief) return draw_statement(canvas, room, brief, brief, ink);
  }
  style.size = fitted < kLeastSize ? kWrappedSize : std::min(style.size, fitted);
  room = room.with_width(std::min(room.w, canvas.measure(text, style) + 1));
  canvas.text(room, text, style);
  return room;
}

// Inside its sheet the line keeps to the gap below the cell, and so leaves the numbers clear.
void draw_operand_line(const DataContext& data, const ArraySheet& sheet, Rect cell, Point end, Color hue) {
  const bool at_edge = cell.right() > sheet.right_edge() - 1 || cell.h < 12;
  const Point start = cell.at(1, at_edge ? 0.5F : 1), edge{sheet.right_edge(), start.y};
  data.canvas.line(start, edge, data.theme.text.faded(0.8F), 1.5F);
  data.canvas.curve(Curve::horizontal(edge, end), hue, 2.2F);
}

}  // namespace

void draw_working(const DataContext& data, const FlowLayout& layout, const dataflow::Working& working) {
  std::string who = data.thread_name(data.graph.thread_of(working.node));
  if (const auto counters = counters_at(data.frame.plan(), data.graph, working.node); !counters.empty())
    who += fmt::format(", `{}`", counters.back().text);
  if (!working.done) who += ", next";
  Rect room = layout.working.with_height(layout.working.h / data.zoom);
  const bool is_stacked = room.h > 40;
  const TextStyle plain{font::kBody, data.theme.muted, Face::Regular, Align::Centre};
  const float lead = data.canvas.measure(who, plain) + 1;
  if (!is_stacked)
    room = room.with_width(
        std::min(room.w, lead + 30 + data.canvas.measure(working.text, {font::kTitle, {}, Face::Mono})));
  data.canvas.text(is_stacked ? room.cut_top(tall::kRow) : room.cut_left(lead, gap::kUsual), who, plain);
  room = draw_statement(data.canvas, room, working.text, working.brief,
                        working.done ? data.theme.text : data.theme.muted);
  const ArraySheet* result = layout.sheet_of(working.result.holder, true);
  const bool shows_result = result != nullptr && result->shows(working.result.cell);
  const dataflow::Node& made = data.graph.nodes[working.node];
  const bool only_copies =
      made.is_write() && data.graph.nodes[made.from[0]].kind != dataflow::Node::Kind::Compute;
  float down = -2.5F * static_cast<float>(working.operands.size() + 1);
  for (const dataflow::Berth& operand : working.operands) {
    const ArraySheet* sheet = layout.sheet_of(operand.holder, false);
    if (sheet == nullptr || !sheet->shows(operand.cell) ||
        (operand == working.result && operand.holder.is_track))
      continue;
    const Rect cell = sheet->rect_of(operand.cell);
    draw_ring(data.canvas, cell, data.theme.text, 1.8F);
    // The lines lead to the statement where it has a place among the columns, and else to its result.
    down += 5;
    const Point end = is_stacked && !operand.holder.is_track && !only_copies
                          ? Point{room.x - 7, room.centre().y + down}
                      : shows_result ? Point{result->area.x, result->rect_of(working.result.cell).centre().y}
                                     : Point{};
    if (end.x > sheet->box.right())
      draw_operand_line(data, *sheet, cell, end, flow_hue(data, operand.holder));
  }
  if (shows_result) draw_ring(data.canvas, result->rect_of(working.result.cell), data.theme.text, 2);
}

}  // namespace warpwalk
