#include "render/stage/warp/value_table.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/narration/statement_words.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/warp/operand_table.h"

namespace warpwalk {
namespace {

constexpr float kLeastLine = 17, kTallestLine = 30, kBandPadding = 10, kBandGap = 6, kFootnoteHeight = 22;
constexpr float kValueAdvance = 0.6F, kLeastValueSize = 11;

bool is_same_in_all(const PartValues& values, LaneMask lanes) {
  if (values.known != lanes) return false;
  for (const unsigned lane : lanes)
    if (values.values[lane] != values.values[lanes.lowest()]) return false;
  return true;
}

}  // namespace

Color outcome_color(const Theme& theme, const NamedValue& value, unsigned lane) {
  const bool is_test = value.role == NamedValue::Role::Condition || value.role == NamedValue::Role::Test;
  return is_test && value.now.values[lane] == 0 ? theme.constant : theme.good;
}

ValueTable::ValueTable(const StageContext& stage, float width, float most_height)
    : stage_(stage), record_(*stage.frame.statement) {
  const unsigned lanes = record_.present.count();
  across_ = std::min(stage.frame.plan().warp_width, width > 1250 && lanes > 32 ? 32U : 16U);
  bands_ = static_cast<unsigned>(divide_up(lanes, across_));
  list_rows();
  const auto band_height = [&](float footnote) {
    return (most_height - footnote) / static_cast<float>(bands_) - kBandPadding - kBandGap;
  };
  const auto rows_in = [&](float footnote) {
    return static_cast<std::size_t>(std::max(2.F, band_height(footnote) / kLeastLine)) - 1;
  };
  if (rows_.size() > rows_in(0)) keep_rows(rows_in(kFootnoteHeight));
  line_height_ = std::min(kTallestLine, band_height(footnote_.empty() ? 0 : kFootnoteHeight) /
                                            static_cast<float>(rows_.size() + 1));
  std::size_t longest = 0;
  for (const Row& row : rows_) longest = std::max(longest, row.label.size());
  label_width_ =
      std::clamp(static_cast<float>(longest) * 13 * kValueAdvance + 10, kWarpLabelWidth - 8, width * 0.24F);
}

void ValueTable::list_rows() {
  const std::vector<NamedValue> values = values_of(record_);
  for (const NamedValue& value : values)
    if (!value.is_outcome()) rows_.push_back({value.name, value});
  for (const NamedValue& value : values) {
    if (!value.is_outcome()) continue;
    if (value.old.known.any() && std::ranges::count(rows_, value.name, &Row::label) == 0)
      rows_.push_back({value.name, value, true});
  }
  for (const NamedValue& value : values) {
    const bool is_return =
        value.role == NamedValue::Role::Result && record_.statement->kind == SourceStatement::Kind::Return;
    if (value.is_outcome()) rows_.push_back({"→ " + (is_return ? "return" : value.name), value});
  }
}

void ValueTable::keep_rows(std::size_t most) {
  std::vector<std::string> same, left_out;
  const auto drop = [&](const auto& may_go) {
    for (std::size_t index = 0; index < rows_.size() && rows_.size() > most;) {
      const Row& row = rows_[index];
      if (!may_go(row)) {
        ++index;
        continue;
      }
      if (is_same_in_all(row.shown(), record_.lanes))
        same.push_back(fmt::format("`{} = {}`", row.value.name, cell_text(row, record_.lanes.lowest(), 12)));
      else
        left_out.push_back(fmt::format("`{}`", row.value.name));
      rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(index));
    }
  };
  drop([&](const Row& row) { return !row.is_outcome() && is_same_in_all(row.shown(), record_.lanes); });
  drop([&](const Row& row) { return !row.is_outcome(); });
  drop([](const Row&) { return true; });
  const auto listed = [](const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ",  ") + item;
    return text;
  };
  const std::string lanes = record_.lanes.count() == 1 ? fmt::format("lane {}", record_.lanes.lowest())
                            : record_.lanes.count() < stage_.frame.plan().warp_width ? "every active lane"
                                                                                     : "every lane";
  if (!same.empty()) footnote_ = fmt::format("In {}: {}.  ", lanes, listed(same));
  if (!left_out.empty()) footnote_ += "No room for " + listed(left_out) + ".";
}

float ValueTable::height() const {
  const float band = line_height_ * static_cast<float>(rows_.size() + 1) + kBandPadding + kBandGap;
  return band * static_cast<float>(bands_) - kBandGap + (footnote_.empty() ? 0 : kFootnoteHeight);
}

std::string ValueTable::cell_text(const Row& row, unsigned lane, unsigned room) const {
  const std::string text =
      value_writer(stage_.frame, room)(row.value.scalar, row.value.reading, row.shown().values[lane]);
  return text.starts_with('&') && text.size() > room ? subscripts_of(text, room) : text;
}

void ValueTable::draw_row(Rect cells, const Row& row, unsigned first_lane) const {
  Canvas& canvas = stage_.canvas;
  const Theme& theme = stage_.theme;
  const float cell_width = cells.column(0, across_, 3).w - 3;
  const auto room = static_cast<unsigned>(cell_width / (kLeastValueSize * kValueAdvance));
  std::size_t longest = 1;  // One size for the whole row, which its longest value decides.
  for (const unsigned lane : row.shown().known)
    longest = std::max(longest, cell_text(row, lane, room).size());
  const float size =
      std::min({17.F, cells.h * 0.8F,
                std::max(kLeastValueSize, cell_width / kValueAdvance / static_cast<float>(longest))});
  const float appeared = std::clamp(stage_.progress(record_.when, record_.when + 1), 0.F, 1.F);
  const auto fade = canvas.faded(row.is_outcome() ? appeared : 1);
  for (const unsigned lane : record_.lanes) {
    if (lane < first_lane || lane >= first_lane + across_) continue;
    const Rect cell = cells.column(lane - first_lane, across_, 3);
    if (!row.shown().known.has(lane)) {
      canvas.text(cell, "–", {size, theme.muted, Face::Mono, Align::Centre});
      stage_.explain("skipped", lane, cell, {"This lane did not need this value."});
      continue;
    }
    const bool is_coloured = row.is_outcome() || row.value.role == NamedValue::Role::Test;
    const Color color = is_coloured ? outcome_color(theme, row.value, lane) : theme.text;
    if (row.is_outcome()) canvas.box(cell, theme.tint(color, 0.2F), 3);
    canvas.text_if_fits(cell, {cell_text(row, lane, room), "…"}, {size, color, Face::Mono, Align::Centre});
  }
}

Rect ValueTable::draw_band(Rect area, unsigned first_lane) const {
  Canvas& canvas = stage_.canvas;
  const Theme& theme = stage_.theme;
  canvas.box(area, theme.raised, 7);
  Rect cells = area.inset(gap::kUsual, kBandPadding / 2);
  const Rect labels = cells.cut_left(label_width_);
  const auto line_of = [&](Rect column, std::size_t line) {
    return column.row(line, rows_.size() + 1, gap::kHair);
  };
  const float label_size = std::min(14.F, line_height_ * 0.74F);
  Rect selected;
  for (unsigned lane = first_lane; lane < std::min(first_lane + across_, stage_.frame.plan().warp_width);
       ++lane) {
    const Rect column = cells.column(lane - first_lane, across_, 3);
    if (stage_.frame.selection.lane.value_or(0) == lane) selected = column;
    if (stage_.frame.selection.lane == lane)
      canvas.box(column.inset(-1.5F, -gap::kHair), theme.accent.faded(0.16F), 5);
    draw_lane_box(stage_, line_of(column, 0), lane, record_.lanes, theme.good);
    const float top = line_of(column, 1).y;
    if ((record_.present - record_.lanes).has(lane))
      canvas.hatch(Rect{column.x, top, column.w, column.bottom() - top}.inset(gap::kHair), theme.line, 9);
  }
  canvas.text(line_of(labels, 0), "lane", {label_size, theme.muted});
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const Row& row = rows_[index];
    draw_row(line_of(cells, index + 1), row, first_lane);
    const auto clip = canvas.cropped(labels);
    canvas.text(line_of(labels, index + 1).inset(gap::kHair, 0).moved(-2, 0), row.label,
                verbatim({label_size, row.is_outcome() ? theme.good : theme.text, Face::Mono}));
  }
  return selected;
}

Rect ValueTable::draw(Rect area) const {
  if (!footnote_.empty()) {
    const Rect foot = area.cut_bottom(kFootnoteHeight);
    const auto clip = stage_.canvas.cropped(foot);
    stage_.canvas.text(foot, footnote_, {font::kBody, stage_.theme.muted});
  }
  const Grid table{area, 1, bands_, kBandGap};
  Rect selected;
  for (unsigned band = 0; band < bands_; ++band)
    if (const Rect place = draw_band(table.cell(band), band * across_); !place.empty()) selected = place;
  return selected;
}

}  // namespace warpwalk
