#include "render/stage/warp/matrix_picture.h"

#include <fmt/core.h>

#include "core/exec/fragments.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

// A, B, C and D of D = A × B + C, side by side with cells of one size.
class MatrixPicture {
 public:
  MatrixPicture(const StageContext& stage, const IssueRecord& issue)
      : stage_(stage),
        canvas_(stage.canvas),
        theme_(stage.theme),
        lane_(stage.frame.selection.lane.value_or(0)),
        matrices_(matrices_of(stage.frame.instruction(issue.pc), issue.values, lane_)),
        colors_{theme_.accent, theme_.warning, theme_.barrier, theme_.good},
        appeared_(ease(stage.progress(issue.when, issue.when + 1))) {}

  void draw(Rect area) {
    constexpr float kForWords = 150, kLoosest = 40;
    unsigned columns = 0, rows = 0;
    for (const LaneMatrix& matrix : matrices_) {
      columns += matrix.columns;
      rows = std::max(rows, matrix.rows);
    }
    const float pitch = std::min((area.w - 3 * kSignWidth) / static_cast<float>(columns),
                                 (area.h - kForWords) / static_cast<float>(rows));
    const float height = pitch * static_cast<float>(rows);
    area = area.with_height(std::min(area.h, height + kForWords + kLoosest));
    const Rect terms = area.cut_bottom(92);
    area.cut_top(kNameHeight);
    place_matrices(
        area.cut_top(height, gap::kSnug).with_width(pitch * static_cast<float>(columns) + 3 * kSignWidth),
        pitch);
    canvas_.text(
        area.cut_top(18),
        fmt::format("A dot marks each element in lane {}'s registers. Point at D to see a sum.", lane_),
        {font::kBody, theme_.muted, Face::Regular, Align::Centre});
    for (std::size_t i = 0; i < matrices_.size(); ++i) draw_matrix(i);
    const MatrixCell cell = chosen_cell();
    draw_outlines(cell);
    draw_terms(terms, cell);
  }

 private:
  enum Role : std::uint8_t { kA, kB, kC, kD };
  static constexpr float kSignWidth = 28, kNameHeight = 26;

  void place_matrices(Rect band, float pitch) {
    stage_.explain("matrices", 0, band, {"", "tensor core"});
    for (std::size_t i = 0; i < grids_.size(); ++i) {
      const LaneMatrix& matrix = matrices_[i];
      const Rect column = band.cut_left(pitch * static_cast<float>(matrix.columns), kSignWidth);
      grids_[i] = {column.with_height(pitch * static_cast<float>(matrix.rows)), matrix.columns, matrix.rows,
                   1};
    }
  }

  // The larger an element, the brighter.
  void draw_matrix(std::size_t role) const {
    constexpr std::array<std::string_view, 4> kNames{"A", "B", "C", "D"}, kSigns{"×", "+", "=", ""};
    const Grid& grid = grids_[role];
    const Rect area = grid.area;
    canvas_.text({area.x, area.y - kNameHeight, area.w, kNameHeight - 4}, kNames[role],
                 verbatim({font::kLarge, colors_[role], Face::Bold, Align::Centre}));
    canvas_.text({area.right(), area.y, kSignWidth, area.h}, kSigns[role],
                 {font::kTitle, theme_.muted, Face::Regular, Align::Centre});
    const auto fade = canvas_.faded(role == kD ? mix(0.15F, 1, appeared_) : 1);
    const auto size_of = [](const LaneMatrix::Element& element) {
      return std::isfinite(element.value) ? std::abs(element.value) : 0;
    };
    const std::vector<LaneMatrix::Element>& elements = matrices_[role].elements;
    const double largest = size_of(std::ranges::max(elements, {}, size_of));
    for (std::size_t i = 0; i < elements.size(); ++i) {
      const auto strength = static_cast<float>(largest > 0 ? size_of(elements[i]) / largest : 0);
      canvas_.box(grid.cell(i), mix(theme_.raised, colors_[role], 0.1F + 0.75F * strength), 1.5F);
      if (elements[i].lane == lane_) canvas_.disc(grid.cell(i).centre(), grid.cell(i).w * 0.3F, theme_.text);
    }
  }

  // The element of D under the pointer, or else the lane's first.
  [[nodiscard]] MatrixCell chosen_cell() const {
    const LaneMatrix& result = matrices_[kD];
    const Touch touch = stage_.touch("product", 0, grids_[kD].area);
    for (unsigned i = 0; i < result.elements.size(); ++i)
      if (touch.hovered ? grids_[kD].cell(i).inset(-1).contains(touch.pointer)
                        : result.elements[i].lane == lane_)
        return {i / result.columns, i % result.columns};
    return {};
  }

  void draw_outlines(MatrixCell cell) const {
    const std::size_t index = cell.row * grids_[kD].columns + cell.column;
    for (const Rect part : {grids_[kA].area.row(cell.row, grids_[kA].rows, 1),
                            grids_[kB].area.column(cell.column, grids_[kB].columns, 1),
                            grids_[kC].cell(index), grids_[kD].cell(index)})
      canvas_.outline(part.inset(-gap::kHair), theme_.text, 3, 1.5F);
  }

  // The row of A or the column of B that goes into an element of D.
  void draw_factors(Rect line, Role role, MatrixCell cell) const {
    constexpr float kLetterWidth = 7.8F;
    const unsigned depth = matrices_[kA].columns;
    const std::string label =
        role == kA ? fmt::format("A, row {}", cell.row) : fmt::format("B, column {}", cell.column);
    canvas_.text(line.cut_left(96), label, {font::kBody, colors_[role], Face::Bold});
    for (unsigned k = 0; k < depth; ++k) {
      const Rect box = line.column(k, depth, depth > 16 ? 1 : 3);
      const double value =
          matrices_[role].at(role == kA ? MatrixCell{cell.row, k} : MatrixCell{k, cell.column}).value;
      canvas_.box(box, theme_.tint(colors_[role], 0.2F), 3);
      canvas_.text_if_fits(
          box, {short_number(value, std::max(1U, static_cast<unsigned>(box.w / kLetterWidth))), "…"},
          {font::kBody, {}, Face::Mono, Align::Centre});
    }
  }

  void draw_terms(Rect area, MatrixCell cell) const {
    const Rect sum = area.cut_bottom(tall::kRow, gap::kSnug);
    draw_factors(area.row(0, 2, gap::kTight), kA, cell);
    draw_factors(area.row(1, 2, gap::kTight), kB, cell);
    canvas_.text(sum,
                 fmt::format("These {} products, plus {} from C, make `D[{}][{}] = {}`",
                             matrices_[kA].columns, short_number(matrices_[kC].at(cell).value, 8), cell.row,
                             cell.column, short_number(matrices_[kD].at(cell).value, 8)),
                 {font::kLead, theme_.good, Face::Regular, Align::Centre});
  }

  const StageContext& stage_;
  Canvas& canvas_;
  const Theme& theme_;
  unsigned lane_;
  std::array<LaneMatrix, 4> matrices_;
  std::array<Color, 4> colors_;
  std::array<Grid, 4> grids_;
  float appeared_;
};

}  // namespace

void draw_matrix_product(const StageContext& stage, Rect area, const IssueRecord& issue) {
  MatrixPicture(stage, issue).draw(area);
}

}  // namespace warpwalk
