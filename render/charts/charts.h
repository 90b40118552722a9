// Bar charts and line charts, for the window and for picture files.
#pragma once

#include <span>

#include "core/compare/metrics.h"
#include "render/canvas/canvas.h"

namespace warpwalk {

// What a bar chart needs for its title and bars.
float bar_chart_height(const Chart& chart);

// Where a line chart put its lines, and each position from left to right.
struct LinePlot {
  Rect area;
  std::vector<float> xs;
};
// Bars where the chart has no positions, or else a line for each series.
LinePlot draw_chart(Canvas& canvas, Rect area, const Chart& chart);

// A sheet of charts under a title, sized to hold them.
Picture chart_sheet(Typesetter& typesetter, const Theme& theme, std::string_view title,
                    std::span<const Chart> charts);

}  // namespace warpwalk
