// Bar charts and line charts.
#include "render/charts/charts.h"
#include "render/canvas/layout_faults.h"
#include "tests/render/easel.h"

namespace warpwalk {
namespace {

using Charts = Easel;

Chart chart_of(std::vector<double> positions, std::vector<std::optional<double>> values) {
  Chart chart;
  chart.title = "Cycles";
  for (std::size_t i = 0; i < values.size(); ++i) chart.labels.push_back("v" + std::to_string(i));
  chart.positions = std::move(positions);
  chart.series.push_back({chart.title, std::move(values)});
  return chart;
}

TEST_F(Charts, BarsAreAsLongAsTheirValues) {
  const Picture picture =
      draw([](Ui& ui) { draw_chart(ui.canvas, ui.canvas.bounds(), chart_of({}, {100, 25, {}})); });
  std::vector<float> widths;
  for (const Shape& shape : picture.shapes)
    if (shape.kind == Shape::Kind::Box) widths.push_back(shape.bounds.w);
  ASSERT_EQ(widths.size(), 2U);
  EXPECT_FLOAT_EQ(widths[0], 4 * widths[1]);
  EXPECT_TRUE(picture.words().ends_with("v2\nno figure"));
}

TEST_F(Charts, PositionsThatDoubleAreSpreadEvenly) {
  LinePlot plot;
  const Picture picture = draw([&](Ui& ui) {
    plot = draw_chart(ui.canvas, ui.canvas.bounds().inset(8), chart_of({1, 2, 4, 8}, {5, 6, 7, 9}));
  });
  ASSERT_EQ(plot.xs.size(), 4U);
  EXPECT_NEAR(plot.xs[1] - plot.xs[0], plot.xs[3] - plot.xs[2], 0.01);
  EXPECT_EQ(layout_faults(picture), std::vector<std::string>{});
}

}  // namespace
}  // namespace warpwalk
