// The figures by which runs are compared, and charts of them as data.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/compare/trials.h"

namespace warpwalk {

enum class Measure : std::uint8_t { Number, Seconds, Bytes, Share };

// "1.25 µs", "3 MiB", "12.5%", "1,024", "3.25"
std::string format_measure(Measure measure, double value);

struct Metric {
  std::string key;  // "seconds", "transactions_per_load", or a counter's own.
  std::string label;
  std::string term;  // The glossary entry that explains it.
  Measure measure = Measure::Number;
  bool modelled = false;  // It comes from the cycle model, so it is an estimate.
  // Nothing where the run has no such figure: a kernel with no loads, a chip with no L1.
  std::function<std::optional<double>(const TrialResult&)> read;

  [[nodiscard]] std::optional<double> of(const TrialResult& result) const;
};

// Those that tables show. Every other counter can be asked for by its key.
const std::vector<Metric>& headline_metrics();
Metric metric_named(std::string_view key);  // Throws InputError.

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

Chart bar_chart(std::span<const TrialResult> results, const Metric& metric);
// Time first, then the metrics on which the results differ most.
std::vector<Metric> telling_metrics(std::span<const TrialResult> results, std::size_t most);

}  // namespace warpwalk
