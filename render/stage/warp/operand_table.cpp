#include "render/stage/warp/operand_table.h"

#include <fmt/core.h>

#include <set>

#include "core/base/text.h"
#include "core/narration/words.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"

namespace warpwalk {
namespace {

struct OperandRow {
  std::string label;
  std::size_t operand;
  bool is_result;
};

OperandRow operand_row(const Frame& frame, std::size_t operand) {
  std::set<std::string> arrays;
  for (const unsigned lane : frame.issue->enabled)
    if (const std::string text = issued_text(frame, operand, lane); text.starts_with('&'))
      arrays.emplace(before(text, "["));
  OperandRow row{issued_name(frame, operand), operand,
                 operand < frame.instruction(frame.issue->pc).result_count};
  if (!arrays.empty())
    row.label = arrays.size() == 1 ? *arrays.begin() : fmt::format("{} arrays", arrays.size());
  return row;
}

// Sources and then results. Where there are too many, literals go first, and each side keeps at least a row.
std::vector<OperandRow> operand_rows(const Frame& frame) {
  constexpr std::size_t kMostRows = 4;
  std::vector<OperandRow> rows;
  if (!frame.issue) return rows;
  const ptx::Instruction& instruction = frame.instruction(frame.issue->pc);
  const auto add = [&](std::size_t index) {
    const ptx::Operand& operand = instruction.operands[index];
    const bool spared = operand.is_literal() && instruction.operands.size() > kMostRows;
    if (operand.bank != ptx::Bank::None && !spared) rows.push_back(operand_row(frame, index));
  };
  const std::size_t sources = std::ranges::count_if(instruction.sources(), &ptx::Operand::is_register);
  const std::size_t results = std::min<std::size_t>(
      instruction.result_count, kMostRows - std::clamp<std::size_t>(sources, 1, kMostRows - 1));
  for (std::size_t i = instruction.result_count;
       i < instruction.operands.size() && rows.size() + results < kMostRows; ++i)
    add(i);
  for (std::size_t i = 0; i < results; ++i) add(i);
  return rows;
}

// Some neighbouring lanes of the table: their boxes in line 0, and then a line for each operand.
class OperandBand {
 public:
  OperandBand(const StageContext& stage, Rect area, std::span<const OperandRow> rows, unsigned first_lane,
              unsigned lanes)
      : stage_(stage),
        canvas_(stage.canvas),
        theme_(stage.theme),
        issue_(stage.frame.issue.get()),
        rows_(rows),
        first_lane_(first_lane),
        lanes_(lanes),
        ground_(area),
        cells_(area.inset(gap::kUsual, area.h < kTightHeight ? 2 : 7)) {
    labels_ = cells_.cut_left(kWarpLabelWidth - 8);
    text_size_ = std::min(15.F, line_of(cells_, 0).h * 0.92F);
    letters_ = static_cast<unsigned>(column_of(first_lane).w / (kLeastSize * kMonoAdvance));
    if (issue_ == nullptr) return;
    branches_ = stage.frame.instruction(issue_->pc).kind == ptx::Kind::Branch;
    lit_ = branches_ ? issue_->active : issue_->enabled;
    appeared_ = std::clamp(stage.progress(issue_->when, issue_->when + 1), 0.F, 1.F);
    on_its_way_ = stage.is_on_its_way(*issue_);
    for (const OperandRow& row : rows) row_sizes_.push_back(size_to_fit(row));
  }

  // Returns the selected lane's column, if it is here.
  Rect draw() const {
    const unsigned width = stage_.frame.plan().warp_width;
    const LaneMask present = present_lanes(stage_.frame);
    canvas_.box(ground_, theme_.raised, 7);
    if (!present.has(first_lane_)) {
      draw_remark(ground_,
                  fmt::format("The block leaves lanes {}–{} without a thread.", present.count(), width - 1));
      return {};
    }
    draw_labels();
    if (issue_ == nullptr)
      draw_remark(line_of(cells_, 1).moved(0, line_of(cells_, 1).h / 2),
                  "Each lane's values show here once the warp issues.");
    Rect selected;
    for (unsigned lane = first_lane_; lane < std::min(first_lane_ + lanes_, width); ++lane) {
      draw_column(lane, present);
      if (stage_.frame.selection.lane.value_or(0) == lane) selected = column_of(lane);
    }
    return selected;
  }

 private:
  static constexpr float kTightHeight = 100, kLeastSize = 11;
  static constexpr float kMonoAdvance = 0.6F;  // Of a letter, at size 1.

  [[nodiscard]] Rect column_of(unsigned lane) const { return cells_.column(lane - first_lane_, lanes_, 3); }
  [[nodiscard]] Rect line_of(Rect column, std::size_t line) const {
    return column.row(line, 1 + std::max<std::size_t>(rows_.size(), 2), cells_.h < kTightHeight ? 1 : 2);
  }

  [[nodiscard]] std::string cell_text(const OperandRow& row, unsigned lane) const {
    const std::string text = issued_text(stage_.frame, row.operand, lane, letters_);
    return text.starts_with('&') ? subscripts_of(text, letters_) : text;
  }

  // One size for a whole row, which its longest value decides.
  [[nodiscard]] float size_to_fit(const OperandRow& row) const {
    std::size_t longest = 1;
    for (const unsigned lane : lit_) longest = std::max(longest, cell_text(row, lane).size());
    const float fitting = (column_of(first_lane_).w - 4) / kMonoAdvance / static_cast<float>(longest);
    return std::min(text_size_, std::max(kLeastSize, fitting));
  }

  void draw_remark(Rect area, std::string_view text) const {
    canvas_.text(area, text, {font::kBody, theme_.muted, Face::Regular, Align::Centre});
  }

  [[nodiscard]] Color result_color() const { return on_its_way_ ? theme_.warning : theme_.good; }

  void draw_label(Rect area, const OperandRow& row) const {
    const auto clip = canvas_.cropped(labels_);
    if (row.is_result && on_its_way_ && area.h >= 30) {
      area = area.with_height(30);
      canvas_.text(area.cut_bottom(13), "on its way", {11.5F, result_color()});
    }
    canvas_.text(area, (row.is_result ? "→ " : "") + row.label,
                 {std::min(text_size_, 13.5F), row.is_result ? result_color() : theme_.muted, Face::Mono});
  }

  void draw_labels() const {
    canvas_.text(line_of(labels_, 0), "lane", {std::min(text_size_, 13.F), theme_.muted});
    for (std::size_t i = 0; i < rows_.size(); ++i) draw_label(line_of(labels_, i + 1), rows_[i]);
    if (branches_) canvas_.text(line_of(labels_, rows_.size() + 1), "jumps?", {text_size_, theme_.good});
  }

  void draw_column(unsigned lane, LaneMask present) const {
    const Rect column = column_of(lane);
    if (stage_.frame.selection.lane == lane)
      canvas_.box(column.inset(-1.5F, -gap::kHair), theme_.accent.faded(0.16F), 5);
    draw_lane_box(stage_, line_of(column, 0), lane, lit_,
                  mix(theme_.text, theme_.good, 0.5F + appeared_ / 2));
    if (issue_ == nullptr || !present.has(lane)) return;
    if (!lit_.has(lane)) {
      const float top = line_of(column, 1).y;
      return canvas_.hatch(Rect{column.x, top, column.w, column.bottom() - top}.inset(gap::kHair),
                           theme_.line, 9);
    }
    if (branches_) {
      const bool jumps = issue_->enabled.has(lane);
      canvas_.text(line_of(column, rows_.size() + 1), jumps ? "yes" : "no",
                   {text_size_, jumps ? theme_.good : theme_.warning, Face::Bold, Align::Centre});
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Rect cell = line_of(column, i + 1);
      const bool is_result = rows_[i].is_result;
      const auto fade = canvas_.faded(is_result ? appeared_ : 1);
      if (is_result) canvas_.box(cell, theme_.tint(result_color(), 0.2F), 3);
      canvas_.text_if_fits(
          cell, {cell_text(rows_[i], lane), "…"},
          {row_sizes_[i], is_result ? result_color() : theme_.text, Face::Mono, Align::Centre});
    }
  }

  const StageContext& stage_;
  Canvas& canvas_;
  const Theme& theme_;
  const IssueRecord* issue_;  // Null before the warp's first.
  std::span<const OperandRow> rows_;
  unsigned first_lane_, lanes_;
  Rect ground_, cells_, labels_;
  float text_size_ = 0;
  unsigned letters_ = 0;  // That fit in a cell.
  std::vector<float> row_sizes_;
  LaneMask lit_;
  bool branches_ = false, on_its_way_ = false;
  float appeared_ = 1;  // The results fade in over the cycle of issue.
};

}  // namespace

std::string subscripts_of(std::string_view pointer, unsigned room) {
  const std::size_t first = pointer.find('['), last = pointer.rfind(']');
  if (first == pointer.npos) return "&";
  if (pointer.size() - first <= room) return std::string(pointer.substr(first));
  if (last + 1 - first <= room) return std::string(pointer.substr(first, last + 1 - first));
  std::string bare(pointer.substr(first + 1, last - first - 1));
  std::erase(bare, '[');
  std::ranges::replace(bare, ']', ',');
  return bare;
}

Rect draw_operand_table(const StageContext& stage, Rect& area) {
  constexpr std::array kShareOfHeight{0.35F, 0.56F, 0.73F};  // For one band, two, and more.
  const unsigned width = stage.frame.plan().warp_width;
  const unsigned across = std::min(width, area.w > 1250 && width > 32 ? 32U : 16U);
  const auto bands = static_cast<unsigned>(divide_up(width, across));
  const Grid table{area.cut_top(area.h * kShareOfHeight[std::min(bands, 3U) - 1], 10), 1, bands,
                   bands > 2 ? 4.F : 8.F};
  const std::vector<OperandRow> rows = operand_rows(stage.frame);
  Rect selected;
  for (unsigned band = 0; band < bands; ++band) {
    const bool is_empty = !present_lanes(stage.frame).has(band * across);
    Rect ground = table.cell(band);
    if (is_empty) ground.h = table.area.bottom() - ground.y;  // One remark serves for all that are left.
    if (const Rect place = OperandBand(stage, ground, rows, band * across, across).draw(); !place.empty())
      selected = place;
    if (is_empty) break;
  }
  return selected;
}

}  // namespace warpwalk
