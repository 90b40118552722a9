// Steps: arrays over time, with a line from each value to those that it was made from.
#include <fmt/core.h>

#include <set>

#include <cmath>
#include "core/base/phrases.h"

#include "render/stage/data/finding_marks.h"
#include "render/stage/data/pictures.h"
#include "render/stage/data/steps_labels.h"

namespace warpwalk {
namespace {

using dataflow::StepPlace;
using dataflow::StepRow;
using dataflow::StepValue;

// The value that was clicked, or the last one of the selected element.
std::optional<StepPlace> chosen_place(const DataContext& data) {
  const std::vector<StepRow>& rows = data.subject.steps.rows;
  if (const auto picked = data.look.picked;
      picked && picked->row < rows.size() && rows[picked->row].value_at(picked->column))
    return picked;
  std::optional<StepPlace> last;
  for (std::uint32_t row = 0; data.subject.selected && row < rows.size(); ++row)
    for (const StepValue& value : rows[row].values)
      if (dataflow::Spot{rows[row].array, value.cell} == data.subject.selected) last = {row, value.column};
  return last;
}

class StepsPicture {
 public:
  StepsPicture(const DataContext& data, Rect area)
      : data_(data),
        canvas_(data.canvas),
        theme_(data.theme),
        rows_(data.subject.steps.rows),
        chosen_(chosen_place(data)),
        present_(data.subject.present_row()),
        labels_(area.cut_left(std::clamp(area.w * 0.16F, 110.F, 190.F), gap::kUsual)),
        top_(area.cut_top(tall::kRow, gap::kHair)),
        foot_(area.cut_bottom(16, gap::kHair)),
        cells_(area),
        layout_(data, area, chosen_ ? chosen_->row : present_) {
    for (const StepRow& row : rows_)
      for (const StepValue& value : row.values)
        if (value.matters) shading_.add(dataflow::number_from(value.scalar, value.bits));
    if (chosen_) gather_ancestors();
  }

  ptx::Pc draw() {
    const StepLabels labels{data_, layout_, labels_, top_, foot_, cells_};
    for (std::size_t row = layout_.first_row; row < layout_.end_row; ++row)
      labels.draw_label(row, hue_of(row));
    labels.draw_rows_left_out();
    {
      const auto clip = canvas_.cropped({cells_.x - 4, top_.y, cells_.w + 8, foot_.bottom() - top_.y});
      labels.draw_column_names();
      for (std::size_t row = layout_.first_row; row < layout_.end_row; ++row) draw_lines(row);
      for (std::size_t row = layout_.first_row; row < layout_.end_row; ++row) draw_row(row);
    }
    draw_findings();
    return chosen_                        ? rows_[chosen_->row].pc
           : data_.subject.has_made_all() ? commonest_instruction()
                                          : rows_[present_].pc;
  }

 private:
  [[nodiscard]] ptx::Pc commonest_instruction() const {
    const auto repeats = [&](const StepRow& row) {
      return row.is_input ? 0 : std::ranges::count(rows_, row.pc, &StepRow::pc);
    };
    return std::ranges::max_element(rows_.rbegin(), rows_.rend(), {}, repeats)->pc;
  }

  void gather_ancestors() {
    for (std::vector<StepPlace> waiting{*chosen_}; !waiting.empty();) {
      const StepPlace place = waiting.back();
      waiting.pop_back();
      if (const StepValue* value = rows_[place.row].value_at(place.column);
          value && lit_.insert(place).second)
        waiting.insert(waiting.end(), value->sources.begin(), value->sources.end());
    }
  }

  [[nodiscard]] Color hue_of(std::size_t row) const {
    return step_hue(data_, row, row == present_ && !chosen_);
  }

  // A value is drawn again in each later row of its array, and its lines start from the last of those.
  [[nodiscard]] std::size_t row_that_shows(StepPlace source, std::size_t below) const {
    std::size_t shown = source.row;
    for (std::size_t row = source.row + 1; row < below; ++row) {
      if (!rows_[row].is_same_thing_as(rows_[source.row])) continue;
      if (rows_[row].value_at(source.column) != nullptr) break;
      shown = row;
    }
    return shown;
  }

  void draw_line(StepPlace source, std::size_t row, std::uint32_t column, Color color,
                 float thickness) const {
    const Point end = layout_.cell(row, column).at(0.5F, 0);
    if (source.row == row) {
      const Point start = layout_.cell(row, source.column).at(0.5F, 0),
                  lift{0, -std::min(24.F, layout_.pitch * 0.4F + 8)};
      return canvas_.curve({start, start + lift, end + lift, end}, color, thickness);
    }
    const std::size_t from = row_that_shows(source, row);
    const Point start = layout_.cell(from, source.column).at(0.5F, 1);
    if (!layout_.shows(from)) return canvas_.line({end.x, end.y - 3}, end, color, thickness);
    if (std::abs(start.x - end.x) < 0.5F) return canvas_.line(start, end, color, thickness);
    canvas_.curve(Curve::vertical(start, end), color, thickness);
  }

  void draw_lines(std::size_t row) const {
    constexpr std::size_t kMostForEachValue = 5, kMostOfARow = 400;
    constexpr float kLeastSpacing = 3.5F;
    const StepRow& step = rows_[row];
    std::size_t lines = 0, values = 0;
    for (const StepValue& value : step.values)
      lines += value.matters ? value.sources.size() : 0, values += value.matters;
    // Where every value has many sources, one value's lines stand for them all.
    const bool is_dense = lines > kMostForEachValue * values && lines > kMostOfARow / 4 && values > 1;
    const auto example = std::ranges::find(step.values, data_.subject.thread, &StepValue::thread);
    float last_x = -INFINITY;
    for (const StepValue& value : step.values) {
      const bool is_lit = lit_.contains({static_cast<std::uint32_t>(row), value.column});
      const Rect cell = layout_.cell(row, value.column);
      if (!value.matters && !is_lit) continue;
      if (is_dense && !is_lit &&
          (chosen_ || &value != (example == step.values.end() ? &step.values[0] : &*example)))
        continue;
      if (cell.x - std::exchange(last_x, cell.x - last_x < kLeastSpacing ? last_x : cell.x) < kLeastSpacing &&
          values > kMostOfARow / 4)
        continue;
      const bool made = data_.subject.has_made(step, value.when);
      const float calm = cell.w < 8 || is_dense ? 0.38F : 0.6F;
      const Color color = chosen_ ? (is_lit ? theme_.good : theme_.line)
                          : !made ? theme_.faint.faded(0.6F)
                                  : hue_of(row).faded(row == present_ ? 1 : calm);
      const float thickness = (is_lit || (made && row == present_ && !chosen_)) && cell.w > 12 && !is_dense
                                  ? 2.2F
                              : cell.w < 8 ? 1
                                           : 1.4F;
      for (std::size_t at = 0; at < value.sources.size(); at += divide_up(value.sources.size(), kMostOfARow))
        draw_line(value.sources[at], row, value.column, color, thickness);
    }
    draw_comparisons(row);
  }

  // Two values that were compared and left as they were go straight on, with a rung between them.
  void draw_comparisons(std::size_t row) const {
    const StepRow& step = rows_[row];
    if (row == layout_.first_row || step.compared.size() > 128) return;
    const Color color = data_.subject.has_made(step, step.first) && !chosen_ ? theme_.faint : theme_.line;
    for (const auto& [a, b] : step.compared) {
      if (step.value_at(a) != nullptr || step.value_at(b) != nullptr) continue;
      const float share =
          (static_cast<float>(std::min(a, b) % std::max(1U, std::max(a, b) - std::min(a, b))) + 1) /
          (static_cast<float>(std::max(a, b) - std::min(a, b)) + 1);
      const float y = mix(layout_.band(row - 1).bottom(), layout_.band(row).y, share);
      for (const std::uint32_t column : {a, b}) {
        canvas_.line(layout_.cell(row - 1, column).at(0.5F, 1), layout_.cell(row, column).at(0.5F, 0), color,
                     1.2F);
        canvas_.disc({layout_.cell(row, column).centre().x, y}, 2, color);
      }
      canvas_.line({layout_.cell(row, a).centre().x, y}, {layout_.cell(row, b).centre().x, y}, color, 1.2F);
    }
  }

  // What the column holds after this row's step, and the row that made it.
  [[nodiscard]] std::pair<const StepValue*, std::uint32_t> held_in(std::size_t row,
                                                                   std::uint32_t column) const {
    for (std::size_t earlier = row + 1; earlier-- > 0;)
      if (rows_[earlier].is_same_thing_as(rows_[row]))
        if (const StepValue* value = rows_[earlier].value_at(column)) return {value, earlier};
    return {nullptr, 0};
  }

  void draw_cell(std::size_t row, std::uint32_t column, Rect cell, std::size_t characters) const {
    const auto [value, made_in] = held_in(row, column);
    if (value == nullptr) return;
    const StepRow& step = rows_[row];
    const bool is_new = made_in == row,
               made = data_.subject.has_made(step, is_new ? value->when : step.first);
    const bool is_lit = lit_.contains({made_in, column}) && is_new;
    const double number = dataflow::number_from(value->scalar, value->bits);
    const bool has_number = has_room_for(canvas_, {cell.w, cell.h}, characters);
    float strength = !is_new || !value->matters ? 0 : !made ? 0.16F : chosen_ && !is_lit ? 0.25F : 0.92F;
    if (!has_number && made && strength > 0) strength *= 0.55F + 0.45F * shading_.of(number);
    const Color hue = is_lit ? theme_.good : hue_of(row);
    const Color fill = mix(theme_.raised, hue == theme_.shared ? highlight_of(theme_) : hue,
                           is_lit && !made ? 0.4F : strength);
    canvas_.box(cell, fill, std::min(4.F, cell.w * 0.15F));
    const Color ink = strength == 0 ? theme_.faint : ink_on(theme_, fill);
    if (made && has_number) draw_number(canvas_, cell, number, ink, characters);
    if (made && !has_number) draw_number_dots(canvas_, cell, ink);
    if (chosen_ == StepPlace{static_cast<std::uint32_t>(row), column}) draw_ring(canvas_, cell, theme_.text);
  }

  void draw_row(std::size_t row) const {
    std::size_t characters = 1;
    for (const StepValue& value : rows_[row].values)
      characters = std::max(characters, characters_of(dataflow::number_from(value.scalar, value.bits)));
    const std::uint32_t last = layout_.column_at(row, cells_.right());
    for (std::uint32_t column = layout_.column_at(row, cells_.x); column <= last;) {
      Rect cell = layout_.cell(row, column);
      cell.w = std::max(cell.w, canvas_.pixel());
      draw_cell(row, column, cell, std::min<std::size_t>(characters, 3));
      column = std::max(column + 1, layout_.column_at(row, cell.right()));
    }
    answer_pointer(row);
  }

  void answer_pointer(std::size_t row) const {
    const Touch touch = data_.stage.touch("step", row, layout_.band(row));
    const auto [value, made_in] = held_in(row, layout_.column_at(row, touch.pointer.x));
    if (value == nullptr || !(touch.hovered || touch.clicked)) return;
    const StepRow& step = rows_[made_in];
    draw_ring(canvas_, layout_.cell(row, value->column), theme_.muted, 1);
    data_.stage.surface.tip(touch, {fmt::format("{}: {}", ticked(column_name(data_, step, *value)),
                                                dataflow::number_text(value->scalar, value->bits))});
    if (!touch.clicked) return;
    const StepPlace place{made_in, value->column};
    if (std::exchange(data_.look.picked, place) != place || step.is_input) return;
    if (!data_.subject.steps.of_launches) return data_.go_to_moment(data_.graph.block, value->when);
    auto setup = std::make_shared<Setup>(data_.frame.loaded->setup);
    setup->scene.shown_launch = step.launch;
    if (step.launch != data_.subject.launch) data_.stage.send(command::Load{std::move(setup), false});
    data_.stage.send(command::Seek{value->when + 1});
  }

  // Each goes on the first value that its line makes in that cell, or else on the cell's first value.
  void draw_findings() const {
    std::vector<Rect> taken;
    std::set<dataflow::ArrayId> arrays;
    for (const StepRow& step : rows_) arrays.insert(step.array);
    arrays.erase(dataflow::kNoArray);
    for (const dataflow::ArrayId array : arrays)
      for (const FindingMark& mark : finding_marks(data_, array)) {
        const std::vector<int>& lines = data_.frame.checks->findings[mark.finding].lines;
        std::optional<Rect> place;
        for (std::size_t row = layout_.end_row; row-- > layout_.first_row;) {
          const StepRow& step = rows_[row];
          if (step.array != array || step.values.empty()) continue;
          const auto value = std::ranges::find(step.values, mark.cell, &StepValue::cell);
          const bool is_of_line =
              step.pc != ptx::kNoPc && std::ranges::count(lines, data_.frame.instruction(step.pc).line) > 0;
          if (place && !is_of_line) continue;
          if (value != step.values.end())
            place = layout_.cell(row, value->column);
          else if (mark.cell < 0 || mark.cell > step.values.back().cell)
            place = Rect::around(
                layout_.band(row).at(mark.cell < 0 ? 0 : 1, 0.5F) + Point{mark.cell < 0 ? -6.F : 6.F, 0}, 8,
                layout_.band(row).h);
        }
        if (place) draw_finding_mark(data_, mark, *place, taken);
      }
  }

  const DataContext& data_;
  Canvas& canvas_;
  const Theme& theme_;
  const std::vector<StepRow>& rows_;
  std::optional<StepPlace> chosen_;
  std::size_t present_;
  Rect labels_, top_, foot_, cells_;
  StepsLayout layout_;
  Shading shading_;
  std::set<StepPlace> lit_;
};

}  // namespace

ptx::Pc draw_steps_picture(const DataContext& data, Rect area) {
  if (data.subject.steps.columns > 0) return StepsPicture(data, area).draw();
  data.canvas.text(area, "This block writes no array.",
                   {font::kLead, data.theme.muted, Face::Regular, Align::Centre});
  return ptx::kNoPc;
}

}  // namespace warpwalk
