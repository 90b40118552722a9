#include "core/compare/chart.h"

#include "core/base/phrases.h"

namespace warpwalk {

std::string format_measure(Measure measure, double value) {
  if (measure == Measure::Share) return three_figures(100 * value) + "%";
  if (measure == Measure::Bytes) return format_bytes(static_cast<std::uint64_t>(value));
  return measure == Measure::Number || value == 0 ? three_figures(value) : format_seconds(value);
}

}  // namespace warpwalk
