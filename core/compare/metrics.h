// The figures by which runs are compared.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/compare/chart.h"
#include "core/compare/trials.h"

namespace warpwalk {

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

Chart bar_chart(std::span<const TrialResult> results, const Metric& metric);
// Time first, then the metrics on which the results differ most.
std::vector<Metric> telling_metrics(std::span<const TrialResult> results, std::size_t most);

}  // namespace warpwalk
