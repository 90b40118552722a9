// A finding on the stage: the threads involved, their lines, and the memory at which they meet.
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"
#include "render/stage/parts.h"

namespace warpwalk {
namespace {

// Returns the point from which the witness's lane reaches for memory.
Point draw_witness(const Stage& stage, Rect area, const Witness& witness, Color color, bool below) {
  Canvas& canvas = stage.canvas;
  const Frame& frame = stage.frame;
  const unsigned width = frame.plan().warp_width;
  canvas.card(area, stage.theme.raised, color);
  area = area.inset(12, 9);
  const Rect strip = below ? area.cut_top(18, 7) : area.cut_bottom(18, 7);
  draw_lanes(canvas, strip, width, LaneMask::first(width), {}, stage.theme.well);
  draw_lanes(canvas, strip, width, LaneMask::only(witness.lane), {}, color);
  const std::string_view verb = witness.pointer == 0                  ? "is"
                                : witness.access == AccessKind::Load  ? "reads"
                                : witness.access == AccessKind::Store ? "writes"
                                                                      : "updates";
  const int line = frame.loaded->line_of(witness.pc);
  const auto clip = canvas.cropped(area);
  canvas.text(
      area.row(0, 2),
      fmt::format("{} (warp {}, lane {}) {}{}",
                  capitalised(thread_name(frame.plan(), witness.block, witness.warp, witness.lane)),
                  witness.warp, witness.lane, verb, line == 0 ? "" : fmt::format(" at line {}", line)),
      {14, color, Face::Bold});
  canvas.text(area.row(1, 2), frame.loaded->text_of_line(line), {14.5F, {}, Face::Mono});
  return lane_cell(strip, witness.lane, width).at(0.5F, below ? 0 : 1);
}

// Returns the cell that was asked for.
Rect draw_neighbourhood(const Stage& stage, Rect area, const Location& location) {
  constexpr std::int64_t kCells = 9;
  const auto size = static_cast<std::int64_t>(
      location.element && location.element->bytes > 0 ? location.element->bytes : 4);
  const DataType* leaf = location.element.get();
  while (leaf != nullptr && leaf->kind == DataType::Kind::Array && leaf->element) leaf = leaf->element.get();
  const auto stride = leaf != nullptr && leaf->bytes > 0 ? static_cast<std::int64_t>(leaf->bytes) : size;
  for (std::int64_t i = 0; i < kCells; ++i) {
    Location cell = location;
    cell.offset += (i - kCells / 2) * stride;
    const bool inside = cell.offset >= 0 && static_cast<std::uint64_t>(cell.offset) < cell.bytes;
    const bool culprit = i == kCells / 2;
    const Rect box = area.column(i, kCells, 4);
    const Color color = culprit  ? stage.theme.bad
                        : inside ? color_of(stage.theme, location.space)
                                 : stage.theme.line;
    if (inside) stage.canvas.box(box, stage.theme.tint(color, 0.2F), 5);
    if (!inside) stage.canvas.hatch(box.inset(2), stage.theme.line, 9);
    stage.canvas.outline(box, color, 5, culprit ? 2.5F : 1);
    const std::string text = cell.name.empty() ? "?" : cell.text();
    if (inside || culprit)
      stage.canvas.text_if_fits(
          box.inset(3, 0), {text, text.substr(std::min(text.size(), cell.name.size()))},
          {12.5F, culprit ? stage.theme.bad : stage.theme.text, Face::MonoBold, Align::Centre});
  }
  return area.column(kCells / 2, kCells, 4);
}

}  // namespace

void draw_finding(const Stage& stage, Rect area, const Finding& finding) {
  const Theme& theme = stage.theme;
  std::string kind = capitalised(finding.kind);
  std::ranges::replace(kind, '_', ' ');
  draw_heading(stage, area.cut_top(26, 14), kind,
               finding.count > 1 ? fmt::format("the first of {} like it", with_commas(finding.count)) : "");
  if (!finding.fix.empty()) {
    const Rect advice =
        area.cut_bottom(stage.canvas.paragraph_height(area.w - 64, finding.fix, {15}) + 22, 16);
    stage.canvas.box(advice, theme.tint(theme.good, 0.12F), 8);
    stage.canvas.icon(Icon::Check, {advice.x + 22, advice.y + 22}, 13, theme.good);
    stage.canvas.paragraph({advice.x + 44, advice.y + 11, area.w - 64, 0}, finding.fix, {15});
  }
  const std::size_t count = std::min<std::size_t>(finding.witnesses.size(), 2);
  if (count == 0) stage.canvas.paragraph(area, finding.message, {17});
  const bool in_memory = count > 0 && finding.witnesses.front().pointer != 0;
  const Rect middle = area.with_height(46).moved(0, count == 1 ? 50 : 0);
  const Rect cell = in_memory ? draw_neighbourhood(stage, middle,
                                                   locate(stage.frame.plan(), stage.frame.device.memory,
                                                          finding.witnesses.front().pointer))
                              : middle.with_width(stage.canvas.measure(kind, {16, {}, Face::Bold}) + 48);
  if (!in_memory && count > 0) {
    stage.canvas.card(cell, theme.tint(theme.bad, 0.2F), theme.bad, cell.h / 2);
    stage.canvas.text(cell, kind, {16, theme.bad, Face::Bold, Align::Centre});
  }
  for (std::size_t i = 0; i < count; ++i) {
    const bool below = i == 1;
    // The earlier thread goes on top.
    const Witness& witness = finding.witnesses[count - 1 - i];
    const Color color = i + 1 == count ? theme.bad : theme.warning;
    const Point lane =
        draw_witness(stage, below ? area.cut_bottom(88) : area.cut_top(88), witness, color, below);
    const Point tip = cell.at(0.5F, below ? 1 : 0);
    const float back = below ? 10 : -10;
    stage.canvas.curve(Curve::vertical(lane, tip + Point{0, back}), color, 2.5F);
    stage.canvas.polygon({tip, tip + Point{back * 0.6F, back}, tip + Point{-back * 0.6F, back}}, color);
  }
}

}  // namespace warpwalk
