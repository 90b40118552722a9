#include "render/stage/warp/matrix_picture.h"

#include <fmt/core.h>

#include "core/exec/fragments.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

constexpr unsigned kMatrixSide = LaneMatrix::kSide;

struct MatrixSpot {
  unsigned row = 0, column = 0;
};

void draw_matrix(const StageContext& stage, const Grid& grid, const LaneMatrix& matrix, Color color,
                 unsigned lane) {
  double largest = 0;
  for (const auto& row : matrix.rows)
    for (const LaneMatrix::Element& element : row)
      if (std::isfinite(element.value)) largest = std::max(largest, std::abs(element.value));
  for (unsigned i = 0; i < kMatrixSide * kMatrixSide; ++i) {
    const auto [value, holder] = matrix.rows[i / kMatrixSide][i % kMatrixSide];
    const auto strength =
        static_cast<float>(largest > 0 && std::isfinite(value) ? std::abs(value) / largest : 0);
    stage.canvas.box(grid.cell(i), mix(stage.theme.raised, color, 0.1F + 0.75F * strength), 1.5F);
    if (holder == lane) stage.canvas.disc(grid.cell(i).centre(), grid.cell(i).w * 0.3F, stage.theme.text);
  }
}

void draw_terms(const StageContext& stage, Rect area, const std::array<LaneMatrix, 4>& matrices,
                MatrixSpot spot) {
  const Theme& theme = stage.theme;
  const auto [row, column] = spot;
  const Rect sum = area.cut_bottom(20, 6);
  for (const bool left : {true, false}) {
    Rect line = area.row(left ? 0 : 1, 2, 4);
    const Color color = left ? theme.accent : theme.warning;
    stage.canvas.text(line.cut_left(96),
                      left ? fmt::format("A, row {}", row) : fmt::format("B, column {}", column),
                      {13.5F, color, Face::Bold});
    for (unsigned k = 0; k < kMatrixSide; ++k) {
      const Rect cell = line.column(k, kMatrixSide, 3);
      const double value = left ? matrices[0].rows[row][k].value : matrices[1].rows[k][column].value;
      stage.canvas.box(cell, theme.tint(color, 0.2F), 3);
      stage.canvas.text_if_fits(cell, {short_number(value, static_cast<unsigned>(cell.w / 7.8F)), "…"},
                                {13, {}, Face::Mono, Align::Centre});
    }
  }
  stage.canvas.text(sum,
                    fmt::format("These {} products, plus {} from C, make `D[{}][{}] = {}`", kMatrixSide,
                                short_number(matrices[2].rows[row][column].value, 8), row, column,
                                short_number(matrices[3].rows[row][column].value, 8)),
                    {15, theme.good, Face::Regular, Align::Centre});
}

}  // namespace

void draw_matrix_product(const StageContext& stage, Rect area, const IssueRecord& issue) {
  constexpr std::array<std::string_view, 4> kNames{"A", "B", "C", "D"}, kSigns{"×", "+", "=", ""};
  constexpr float kGap = 28;
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const unsigned lane = stage.frame.selection.lane.value_or(0);
  const auto matrices = matrices_of(stage.frame.instruction(issue.pc), issue.values, lane);
  const float side = std::min(area.column(0, 4, kGap).w, area.h - 150);
  area = area.with_height(std::min(area.h, side + 190));
  const Rect terms = area.cut_bottom(92);
  const Rect band = area.with_width(4 * side + 3 * kGap);
  const Rect names = area.cut_top(22, 4);
  const Rect squares = area.cut_top(side, 6);
  canvas.text(area.cut_top(18),
              fmt::format("A dot marks each element in lane {}'s registers. Point at D to see a sum.", lane),
              {13, theme.muted, Face::Regular, Align::Centre});
  const std::array colors{theme.accent, theme.warning, theme.barrier, theme.good};
  std::array<Grid, 4> grids;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const Rect square = Rect{band.x, squares.y, band.w, side}.column(i, 4, kGap);
    grids[i] = {square, kMatrixSide, kMatrixSide, 1};
    canvas.text({square.x, names.y, side, names.h}, kNames[i],
                {17, colors[i], Face::Bold, Align::Centre, true});
    canvas.text({square.right(), square.y, kGap, side}, kSigns[i],
                {22, theme.muted, Face::Regular, Align::Centre});
    const auto fade =
        canvas.faded(i == 3 ? mix(0.15F, 1, ease(stage.progress(issue.when, issue.when + 1))) : 1);
    draw_matrix(stage, grids[i], matrices[i], colors[i], lane);
  }
  stage.explain("matrices", 0, {band.x, squares.y, band.w - side, side}, {"", "tensor core"});
  const Touch touch = stage.touch("product", 0, grids[3].area);
  MatrixSpot spot;
  for (unsigned i = kMatrixSide * kMatrixSide; i-- > 0;)
    if (touch.hovered ? grids[3].cell(i).inset(-1).contains(touch.pointer)
                      : matrices[3].rows[i / kMatrixSide][i % kMatrixSide].lane == lane)
      spot = {i / kMatrixSide, i % kMatrixSide};
  canvas.outline(grids[0].area.row(spot.row, kMatrixSide, 1).inset(-2), theme.text, 3, 1.5F);
  canvas.outline(grids[1].area.column(spot.column, kMatrixSide, 1).inset(-2), theme.text, 3, 1.5F);
  for (const Grid& grid : std::span(grids).last(2))
    canvas.outline(grid.cell(spot.row * kMatrixSide + spot.column).inset(-2), theme.text, 3, 1.5F);
  draw_terms(stage, terms, matrices, spot);
}

}  // namespace warpwalk
