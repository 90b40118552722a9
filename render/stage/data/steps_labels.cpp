#include "render/stage/data/steps_labels.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "render/stage/parts/frame_queries.h"

namespace warpwalk {

using dataflow::StepRow;
using dataflow::StepValue;

Color step_hue(const DataContext& data, std::size_t row, bool is_present) {
  const StepRow& step = data.subject.steps.rows[row];
  if (is_present && !step.is_input) return data.theme.good;
  return step.is_registers             ? data.theme.texture
         : step.space == Space::Shared ? data.theme.shared
                                       : data.theme.accent;
}

std::string column_name(const DataContext& data, const StepRow& step, const StepValue& value) {
  if (step.is_registers) return fmt::format("thread {}", value.cell);
  return step.array != dataflow::kNoArray ? data.arrays[step.array].name_of_cell(value.cell)
                                          : fmt::format("{}[{}]", step.name, value.cell);
}

void StepLabels::draw_column_names() const {
  const TextStyle style{font::kFine, data.theme.muted, Face::Mono, Align::Centre, true};
  const StepRow& step = data.subject.steps.rows[layout.first_row];
  if (step.values.empty()) return;
  const float longest = data.canvas.measure(column_name(data, step, step.values.back()), style) + 4;
  const bool in_full = std::ranges::all_of(step.values, [&](const StepValue& value) {
    return layout.cell(layout.first_row, value.column).w >= longest - 8;
  });
  float free_from = cells.x - 4;
  for (const StepValue& value : step.values) {
    const Rect cell = layout.cell(layout.first_row, value.column);
    // Crowded columns are named at round numbers.
    if (cell.x < free_from || cell.x > cells.right() ||
        (cell.w < 22 && value.cell % (cell.w < 6 ? 16 : 4) != 0))
      continue;
    const std::string name = in_full ? column_name(data, step, value) : std::to_string(value.cell);
    const Rect place =
        Rect::around({cell.centre().x, top.centre().y}, data.canvas.measure(name, style) + 1, top.h);
    if (place.x < free_from || place.right() > cells.right() + 4) continue;
    data.canvas.text(place, name, style);
    free_from = place.right() + (in_full ? 0 : 5);
  }
}

void StepLabels::draw_label(std::size_t row, Color hue) const {
  const StepRow& step = data.subject.steps.rows[row];
  const Rect band = layout.band(row);
  Rect line = Rect{margin.x, band.y, margin.w, band.h}.with_height(18);
  const bool made = data.subject.has_made(step, step.first);
  const Color name_color = made ? hue : data.theme.faint;
  const std::string name = step.name.empty() ? "registers" : step.name;
  const TextStyle name_style{name.size() > 8 ? 12.F : 14.F, name_color, Face::MonoBold, Align::Right, true};
  const float name_width =
      std::min(line.w * (step.label.empty() ? 0.62F : 0.48F), data.canvas.measure(name, name_style));
  data.canvas.text(line.cut_right(name_width + 1, gap::kUsual), name, name_style);
  std::string_view statement = step.pc == ptx::kNoPc ? "" : source_of(data.frame, step.pc);
  if (statement.ends_with(';')) statement.remove_suffix(1);
  const std::string place = step.is_input ? "input"
                            : step.pc == ptx::kNoPc
                                ? std::string(before(step.label, ":"))
                                : fmt::format("line {}", data.frame.instruction(step.pc).line);
  // Of a long statement, the left side says the most.
  const std::string start = contains(statement, " = ") ? std::string(before(statement, " = ")) + " = …" : "";
  const std::string_view label = step.label.empty() ? statement : step.label;
  const Color ink = made ? data.theme.text : data.theme.faint;
  bool is_told = false;
  for (const float size : {15.F, 13.F, 11.5F})
    is_told = is_told || (!label.empty() && data.canvas.text_if_fits(
                                                line, {label}, {size, ink, Face::Mono, Align::Left, true}));
  if (!is_told && step.label.empty() && !start.empty())
    is_told = data.canvas.text_if_fits(line, {start}, {font::kBody, ink, Face::Mono, Align::Left, true});
  if (const std::size_t last = step.label.rfind(", "); !is_told && last != step.label.npos)
    is_told = data.canvas.text_if_fits(line, {step.label.substr(last + 2)},
                                       {font::kBody, ink, Face::Mono, Align::Left, true});
  if (!is_told) data.canvas.text_if_fits(line, {place}, {font::kBody, data.theme.muted});
  if (row > layout.first_row && step.after != StepRow::After::Nothing) draw_boundary(row);
}

void StepLabels::draw_boundary(std::size_t row) const {
  constexpr std::array<std::string_view, 5> kNames{"", "barrier", "shuffle", "no barrier", "launch"};
  constexpr float kDash = 4;
  const StepRow::After after = data.subject.steps.rows[row].after;
  const Color color = after == StepRow::After::Barrier   ? data.theme.barrier
                      : after == StepRow::After::Shuffle ? data.theme.texture
                                                         : data.theme.muted;
  const float above = layout.band(row - 1).bottom(), bottom = layout.band(row).y;
  Rect line = Rect::around({margin.centre().x, (above + bottom) / 2}, margin.w, 13);
  const TextStyle style{font::kFine, color};
  if (layout.pitch >= 34)
    line.cut_left(data.canvas.text(line, kNames[static_cast<std::size_t>(after)], style), gap::kSnug);
  for (int dash = 0; line.x + (2 * dash + 1) * kDash < line.right(); ++dash)
    data.canvas.box({line.x + 2 * dash * kDash, line.centre().y, kDash, 1.2F}, color.faded(0.8F));
}

void StepLabels::draw_rows_left_out() const {
  const TextStyle style{font::kSmall, data.theme.warning};
  const std::size_t later =
      data.subject.steps.rows.size() - layout.end_row + data.subject.steps.rows_left_out;
  const auto offer = [&](Rect strip, std::size_t count, std::string_view word, std::size_t row) {
    if (count == 0) return;
    const Rect place{margin.x, strip.y, margin.w, strip.h};
    data.canvas.text(place, fmt::format("{} {}", counted(count, "step"), word), style);
    const Touch touch = data.stage.touch("steps_beyond", row, place);
    if (touch.clicked && !data.subject.steps.rows[row].values.empty())
      data.look.picked = {static_cast<std::uint32_t>(row), data.subject.steps.rows[row].values[0].column};
  };
  const std::size_t page = (layout.end_row - layout.first_row) / 3;
  offer(top, layout.first_row, "before", layout.first_row - std::min(layout.first_row, page));
  offer(foot, later, "after", std::min(data.subject.steps.rows.size() - 1, layout.end_row + page));
}

}  // namespace warpwalk
