// A chart as data, and its figures as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warpwalk {

enum class Measure : std::uint8_t { Number, Seconds, Bytes, Share };

// "1.25 µs", "3 MiB", "12.5%", "1,024", "3.25"
std::string format_measure(Measure measure, double value);

struct ChartSeries {
  std::string name;
  std::vector<std::optional<double>> values;  // One for each label.
};

struct Chart {
  std::string title, axis;
  Measure measure = Measure::Number;
  bool modelled = false;
  std::vector<std::string> labels;
  std::vector<double> positions;  // Of the labels along the axis, for a line chart; empty for bars.
  std::vector<ChartSeries> series;
};

}  // namespace warpwalk
