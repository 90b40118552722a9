#include "render/stage/data/finding_marks.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/exec/location.h"

namespace warpwalk {
namespace {

std::string label_for(const DataContext& data, const Finding& finding, const dataflow::Array& array,
                      std::int64_t cell) {
  const Witness& witness = finding.witnesses.front();
  if (finding.kind == "out_of_bounds")
    return fmt::format("{} `{}[{}]`", witness.access == AccessKind::Load ? "reads" : "writes", array.name,
                       cell / std::ssize(array.leaves));
  if (finding.kind == "uninitialized") return "read, never written";
  std::string kind = finding.kind;
  std::ranges::replace(kind, '_', ' ');
  if (finding.kind != "race" || finding.witnesses.size() < 2) return kind;
  const Witness& other = finding.witnesses[1];
  const Launch& launch = data.frame.plan().launch;
  const auto thread = [&](const Witness& of) {
    return position_text(launch.block, of.warp * data.graph.warp_width + of.lane);
  };
  return other.block == witness.block
             ? fmt::format("race: threads {} and {}", thread(other), thread(witness))
             : fmt::format("race: blocks {} and {}", position_text(launch.grid, other.block),
                           position_text(launch.grid, witness.block));
}

// An access outside the array goes in a cell of its own, just past the end that it overshoots.
Rect place_of(const Sheet& sheet, std::int64_t cell) {
  if (cell >= 0 && sheet.shows(cell)) return sheet.rect_of(cell);
  const Rect edge = sheet.rect_of(cell < 0 ? sheet.first : sheet.first + sheet.cells - 1);
  const float side = std::clamp(edge.w, 8.F, 16.F);
  return Rect::around({cell < 0 ? edge.x - side / 2 - 3 : edge.right() + side / 2 + 3, edge.centre().y}, side,
                      std::max(edge.h - 4, 8.F));
}

// Of an array that is drawn both as read and as written, a stray access marks only the sheet of its kind.
bool belongs_on_other_sheet(const DataContext& data, const FindingMark& mark, dataflow::ArrayId array,
                            bool is_result) {
  const Finding& finding = data.frame.checks->findings[mark.finding];
  const dataflow::Reach& reach = data.block.reaches[array];
  const bool is_drawn_twice = data.subject.picture != DataPicture::Reuse &&
                              data.arrays[array].is_on_device() && reach.has_plain_reads &&
                              !reach.writes.empty();
  return is_drawn_twice && finding.kind != "race" &&
         is_result == (finding.witnesses.front().access == AccessKind::Load);
}

}  // namespace

std::vector<FindingMark> finding_marks(const DataContext& data, dataflow::ArrayId id) {
  std::vector<FindingMark> marks;
  const std::vector<Finding>& findings = data.frame.checks->findings;
  const dataflow::Array& array = data.arrays[id];
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (findings[index].witnesses.empty()) continue;
    const auto [target, offset] = data.arrays.target_of(findings[index].witnesses.front().pointer);
    if (target != id || array.cells() == 0) continue;
    const std::int64_t cell =
        offset >= 0
            ? static_cast<std::int64_t>(array.cell_at(offset))
            : -static_cast<std::int64_t>(divide_up(-offset, array.element_bytes) * array.leaves.size());
    marks.push_back({index, cell, label_for(data, findings[index], array, cell)});
  }
  // The selected one's label takes its room first.
  std::ranges::stable_partition(
      marks, [&](const FindingMark& mark) { return data.frame.selection.finding == mark.finding; });
  return marks;
}

bool has_selected_finding(const DataContext& data, dataflow::ArrayId array) {
  const Finding* finding = data.frame.selected_finding();
  return finding != nullptr && !finding->witnesses.empty() &&
         data.arrays.target_of(finding->witnesses.front().pointer).array == array;
}

void draw_finding_mark(const DataContext& data, const FindingMark& mark, Rect cell,
                       std::vector<Rect>& taken) {
  const auto above = data.canvas.raised();
  const TextStyle style{font::kSmall, data.theme.on_accent, Face::Bold, Align::Centre};
  data.canvas.box(cell, data.theme.bad.faded(0.4F), 3);
  draw_ring(data.canvas, cell, data.theme.bad, data.frame.selection.finding == mark.finding ? 3.5F : 2);
  Rect tag =
      Rect::around({cell.centre().x, cell.bottom() + 19}, data.canvas.measure(mark.label, style) + 14, 20);
  if (cell.within(data.window).empty()) return;
  tag.x = std::max(data.window.x, std::min(tag.x, data.window.right() - tag.w));
  if (tag.bottom() > data.window.bottom()) tag.y = cell.y - tag.h - 9;
  if (std::ranges::any_of(taken, [&](Rect other) { return !other.within(tag).empty(); })) return;
  taken.push_back(tag);
  data.canvas.line(cell.at(0.5F, tag.y > cell.y ? 1 : 0), {cell.centre().x, tag.centre().y}, data.theme.bad,
                   2);
  data.canvas.box(tag, data.theme.bad, corner::kCard);
  data.canvas.text(tag, mark.label, style);
  const Touch touch = data.stage.touch("finding", mark.finding, tag);
  data.stage.surface.tip(touch, {capitalised(data.frame.checks->findings[mark.finding].message)});
  if (touch.clicked) data.stage.send(command::GoToFinding{mark.finding});
}

void draw_finding_marks(const DataContext& data, const ArraySheet& sheet, bool is_result) {
  std::vector<Rect> taken;
  for (const FindingMark& mark : finding_marks(data, sheet.id)) {
    if (belongs_on_other_sheet(data, mark, sheet.id, is_result)) continue;
    if (mark.cell < 0 || sheet.shows(mark.cell) ||
        mark.cell >= static_cast<std::int64_t>(data.arrays[sheet.id].cells()))
      draw_finding_mark(data, mark, place_of(sheet, mark.cell), taken);
  }
}

}  // namespace warpwalk
