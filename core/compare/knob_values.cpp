#include "core/compare/knob_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/number.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

std::vector<double> sorted_once_each(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

bool is_switch_or_choice(const Field& field) { return field.kind() >= FieldKind::Switch; }

std::vector<double> all_choices(const Field& field) {
  std::vector<double> values(std::max<std::size_t>(2, field.choice_names().size()));
  std::iota(values.begin(), values.end(), 0);
  return values;
}

void check_knob_value(const Knob& knob, double value) {
  if (knob.field != nullptr) return check_number(*knob.field, value);
  const double least = knob.kind == Knob::Kind::SharedBytes ? 0 : 1;
  if (knob.kind != Knob::Kind::Argument && (value < least || value > ~0U || value != std::floor(value)))
    throw InputError({}, fmt::format("`{}` must be a whole number from {}, not {}", knob.name, least, value));
}

double read_amount(const Knob& knob, std::string_view text) {
  const std::optional<Number> value = knob.is_in_bytes() ? parse_size(text) : parse_number(text);
  if (!value || !std::isfinite(value->real))
    throw InputError(
        {}, fmt::format("{} is not a number; give values like 1,2,4 or 1..8 or 32..256:32 or 1..1024:x2",
                        ticked(text)));
  return value->real;
}

// A preset's field may also have words for its values.
double read_knob_value(const Knob& knob, std::string_view text) {
  return knob.field != nullptr ? parse_field_number(*knob.field, trim(text)) : read_amount(knob, trim(text));
}

// So that 0.1 + 0.2 is 0.3.
double without_rounding_error(double value) {
  return value == std::floor(value)
             ? value
             : parse_number(fmt::format("{:.12g}", value)).value_or(Number::of(value)).real;
}

// Stops once there are more than `most_values`.
void add_range(const Knob& knob, std::string_view item, std::size_t most_values,
               std::vector<double>& values) {
  const std::string_view rest = after(item, "..");
  const double first = read_knob_value(knob, before(item, ".."));
  const double last = read_knob_value(knob, before(rest, ":"));
  const std::string_view usual_step = knob.field != nullptr && knob.field->power_of_two ? "x2" : "1";
  const std::string_view step_text = contains(rest, ":") ? trim(after(rest, ":")) : usual_step;
  const bool multiplies = step_text.find_first_of("xX*") == 0;
  const double step = read_amount(knob, step_text.substr(multiplies ? 1 : 0));
  if (last < first || step <= (multiplies ? 1 : 0) || (multiplies && first <= 0))
    throw InputError({}, fmt::format("the range {} never reaches its end; it must rise", ticked(item)));
  for (double turns = 0; values.size() <= most_values; ++turns) {
    const double value =
        without_rounding_error(multiplies ? first * std::pow(step, turns) : first + step * turns);
    if (value > last) break;
    values.push_back(value);
  }
}

// Halves and doubles the present value, within what the knob can take.
std::vector<double> doublings_around(double now, const Knob& knob, double most) {
  constexpr double kUsualBytes = 16384;
  const bool whole = knob.field != nullptr ? knob.field->kind() == FieldKind::Whole : now == std::floor(now);
  const double least = knob.field != nullptr ? knob.field->least : -HUGE_VAL;
  double middle = now;
  if (now == 0) middle = knob.is_in_bytes() ? kUsualBytes : whole ? 1 : most / 8;
  int most_doublings = now == 1 ? 5 : 4;
  // A large argument is likely a length, beyond which the buffers end.
  if (knob.kind == Knob::Kind::Argument && std::abs(now) > 32) most_doublings = 0;
  std::vector<double> values;
  if (now == 0) values.push_back(0);
  for (int doublings = -4; doublings <= most_doublings; ++doublings) {
    const double value = whole ? std::floor(std::ldexp(middle, doublings)) : std::ldexp(middle, doublings);
    if (value != 0 && value >= least && value <= most) values.push_back(value);
  }
  return sorted_once_each(std::move(values));
}

// Powers of two, with up to three stops between them, from a 32nd of the base's value to 32 times it.
std::vector<double> round_numbers_around(double own, const Field& field) {
  constexpr double kReach = 32, kUsualBytes = 65536;
  const bool size = field.unit == "bytes", whole = field.kind() == FieldKind::Whole;
  double middle = own;
  if (own == 0) middle = size ? kUsualBytes : std::min(field.most / 8, 16.0);
  const double lowest = std::max(field.least, field.path == "multiprocessors" ? 1 : middle / kReach);
  const double highest = std::min(field.most, middle * kReach);
  std::vector<double> values;
  if (field.least == 0) values.push_back(0);
  for (int power = -10; power < 44; ++power)
    for (const double digits : {1.0, 1.25, 1.5, 1.75}) {
      const double value = std::ldexp(digits, power);
      const bool round = digits == 1 || (!field.power_of_two && (!size || digits == 1.5));
      if (round && (!whole || value == std::floor(value)) && value >= lowest && value <= highest)
        values.push_back(value);
    }
  return values;
}

}  // namespace

std::vector<double> parse_sweep_values(const Knob& knob, std::string_view text, std::size_t most_values) {
  std::vector<double> values;
  for (std::size_t start = 0; start <= text.size() && values.size() <= most_values;) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string_view item = trim(text.substr(start, end - start));
    if (item.find("..") != std::string_view::npos)
      add_range(knob, item, most_values, values);
    else
      values.push_back(read_knob_value(knob, item));
    start = end + 1;
  }
  if (values.size() > most_values)
    throw InputError(
        {}, fmt::format("the sweep has more than {} values; take a larger step, or raise --max-values",
                        most_values));
  for (const double value : values) check_knob_value(knob, value);
  return sorted_once_each(std::move(values));
}

std::vector<double> suggested_values(const Knob& knob, const Scene& scene, const Preset& preset) {
  if (knob.kind == Knob::Kind::Registers) return {16, 24, 32, 40, 48, 64, 80, 96, 128};
  if (knob.field != nullptr && is_switch_or_choice(*knob.field)) return all_choices(*knob.field);
  const double now = knob.value_in(scene, preset);
  if (knob.kind == Knob::Kind::SharedBytes)
    return {now, now + 2048, now + 4096, now + 8192, now + 16384, now + 32768};
  double most = knob.field != nullptr ? knob.field->most : HUGE_VAL;
  if (knob.kind == Knob::Kind::Block) {
    const Dim3 block = first_block_of(scene);
    most = std::max(now, preset.limits.threads_per_block / (static_cast<double>(block.y) * block.z));
  }
  return doublings_around(now, knob, most);
}

std::vector<double> slider_stops(const Field& field, const Preset& base, const Preset& changed) {
  if (is_switch_or_choice(field)) return all_choices(field);
  const double own = number_of(base, field);
  std::vector<double> values;
  if (field.path == "memory.carve_out") {
    values.assign(changed.memory.carve_outs.begin(), changed.memory.carve_outs.end());
    values.push_back(0);
  } else {
    values = round_numbers_around(own, field);
  }
  values.push_back(own);
  return sorted_once_each(std::move(values));
}

}  // namespace warpwalk
