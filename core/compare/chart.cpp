#include "core/compare/chart.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/phrases.h"

namespace warpwalk {
namespace {

std::string three_figures(double value) {
  if (value >= 999.5 && value < 1e19) return with_commas(static_cast<std::uint64_t>(std::round(value)));
  return fmt::format("{:.3g}", value);
}

}  // namespace

std::string format_measure(Measure measure, double value) {
  if (measure == Measure::Share) return three_figures(100 * value) + "%";
  if (measure == Measure::Bytes) return format_bytes(static_cast<std::uint64_t>(value));
  if (measure == Measure::Number || value == 0) return three_figures(value);
  constexpr std::pair<double, std::string_view> kUnits[] = {{1, "s"}, {1e-3, "ms"}, {1e-6, "µs"}};
  for (const auto& [size, unit] : kUnits)
    if (value >= 0.9995 * size) return fmt::format("{} {}", three_figures(value / size), unit);
  return three_figures(value * 1e9) + " ns";
}

}  // namespace warpwalk
