#include "core/compare/metrics.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/number.h"
#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

using Reading = std::optional<double>;
using Reader = std::function<Reading(const TrialResult&)>;

Reader count_of(Counter counter) {
  return [counter](const TrialResult& result) -> Reading {
    return static_cast<double>(result.counters[counter]);
  };
}

Reader quotient_of(Counter above, Counter below) {
  return [above, below](const TrialResult& result) -> Reading {
    if (result.counters[below] == 0) return std::nullopt;
    return static_cast<double>(result.counters[above]) / static_cast<double>(result.counters[below]);
  };
}

// From 0 to 1 by how far the results differ, but time always leads, and cycles would only repeat it.
double interest_of(const Metric& metric, double lowest, double highest) {
  if (metric.key == "seconds") return 2;
  return metric.key == "cycles" ? 0.01 : 1 - lowest / highest;
}

Reader ratio_of(std::string_view key) {
  return [key](const TrialResult& result) -> Reading {
    const auto found = std::ranges::find(result.ratios, key, &Ratio::key);
    return found == result.ratios.end() ? Reading{} : found->value;
  };
}

}  // namespace

std::optional<double> Metric::of(const TrialResult& result) const {
  if (!result.ran() || (modelled && result.mode != Mode::Cycles)) return std::nullopt;
  return read(result);
}

const std::vector<Metric>& headline_metrics() {
  using enum Counter;
  using enum Measure;
  static const std::vector<Metric> metrics = {
      {"seconds", "Time", "cycle", Seconds, true, [](const TrialResult& result) { return result.seconds(); }},
      {"cycles", "Cycles", "cycle", Number, true,
       [](const TrialResult& result) { return static_cast<double>(result.cycles); }},
      {"transactions_per_load", "Transactions for each load", "coalescing", Number, false,
       quotient_of(GlobalLoadTransactions, GlobalLoadRequests)},
      {"transactions_per_store", "Transactions for each store", "coalescing", Number, false,
       quotient_of(GlobalStoreTransactions, GlobalStoreRequests)},
      {"global_load_bytes", "Bytes fetched by loads", "transaction", Bytes, false, count_of(GlobalLoadBytes)},
      {"fetched_bytes_used", "Fetched bytes used", "transaction", Share, false,
       quotient_of(GlobalLoadBytesUsed, GlobalLoadBytes)},
      {"passes_per_shared_load", "Passes for each shared load", "bank_conflict", Number, false,
       quotient_of(SharedLoadPasses, SharedLoadRequests)},
      {"passes_per_shared_store", "Passes for each shared store", "bank_conflict", Number, false,
       quotient_of(SharedStorePasses, SharedStoreRequests)},
      {"warp_instructions", "Warp instructions", "instruction", Number, false, count_of(WarpInstructions)},
      {"lane_use", "Active lanes", "active_mask", Share, false, ratio_of("lane_use")},
      {"divergent_branches", "Divergent branches", "divergence", Number, false, count_of(DivergentBranches)},
      {"occupancy", "Occupancy allowed", "occupancy", Share, false,
       [](const TrialResult& result) { return result.occupancy.fraction; }},
      {"achieved_occupancy", "Occupancy achieved", "occupancy", Share, true, ratio_of("achieved_occupancy")},
      {"l1_hit_rate", "L1 hits", "cache_hit", Share, true, ratio_of("l1_hit_rate")},
      {"l2_hit_rate", "L2 hits", "cache_hit", Share, true, ratio_of("l2_hit_rate")},
  };
  return metrics;
}

Metric metric_named(std::string_view key) {
  std::vector<std::string> keys;
  for (const Metric& metric : headline_metrics()) {
    if (same_word(metric.key, key)) return metric;
    keys.push_back(metric.key);
  }
  std::vector<std::string> all = keys;
  for (const CounterInfo& info : counter_table()) {
    const Measure measure =
        info.key.find("bytes") != std::string_view::npos ? Measure::Bytes : Measure::Number;
    if (same_word(info.key, key))
      return {std::string(info.key), std::string(info.label), "", measure,
              info.needs_cycles(),   count_of(info.counter)};
    all.emplace_back(info.key);
  }
  throw InputError({}, "there is no figure " + ticked(key) +
                           did_you_mean_or(key, all, "; take a counter's key, or " + list_of(keys)));
}

Chart bar_chart(std::span<const TrialResult> results, const Metric& metric) {
  Chart chart{metric.label, "", metric.measure, metric.modelled};
  ChartSeries& series = chart.series.emplace_back();
  for (const TrialResult& result : results) {
    chart.labels.push_back(result.label);
    series.values.push_back(metric.of(result));
  }
  return chart;
}

std::vector<Metric> telling_metrics(std::span<const TrialResult> results, std::size_t most) {
  std::vector<std::pair<double, const Metric*>> spreads;
  for (const Metric& metric : headline_metrics()) {
    double low = HUGE_VAL, high = 0;
    for (const TrialResult& result : results)
      if (const auto value = metric.of(result)) {
        low = std::min(low, *value);
        high = std::max(high, *value);
      }
    if (high > 0) spreads.emplace_back(interest_of(metric, low, high), &metric);
  }
  std::ranges::stable_sort(spreads, [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Metric> chosen;
  for (const auto& [spread, metric] : spreads)
    if (chosen.size() < most) chosen.push_back(*metric);
  return chosen;
}

}  // namespace warpwalk
