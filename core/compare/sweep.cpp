#include "core/compare/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/preset/edit.h"

namespace warpwalk {
namespace {

using KnobKind = Knob::Kind;

// Of a scene with steps, every launch is turned together.
template <class AnyScene>
auto calls_of(AnyScene& scene) {
  std::vector<decltype(&scene.steps.front().call)> calls;
  for (auto& step : scene.steps)
    if (step.kind == HostStep::Kind::Launch) calls.push_back(&step.call);
  if (calls.empty()) calls.push_back(&scene);
  return calls;
}

bool is_plain_number(const Argument& argument) {
  return argument.kind == Argument::Kind::Value && argument.values.size() == 1;
}

std::string_view bare_name(std::string_view name) {
  return name.starts_with("args.") ? name.substr(5) : name;
}

void turn(KernelCall& call, const Knob& knob, double value) {
  if (knob.kind == KnobKind::Argument) {
    for (Argument& argument : call.args)
      if (argument.name == bare_name(knob.name) && is_plain_number(argument))
        argument.values = {Number::of(value)};
    return;
  }
  const auto whole = static_cast<std::uint32_t>(value);
  if (knob.kind == KnobKind::Block) {
    call.grid.x = std::min<std::uint64_t>(divide_up(std::uint64_t{call.grid.x} * call.block.x, whole), ~0U);
    call.block.x = whole;
  }
  if (knob.kind == KnobKind::Grid) call.grid.x = whole;
  if (knob.kind == KnobKind::Registers) call.registers = whole;
  if (knob.kind == KnobKind::SharedBytes) call.shared_bytes = whole;
}

void check_knob_value(const Knob& knob, double value) {
  if (knob.field != nullptr) return check_number(*knob.field, value);
  const double least = knob.kind == KnobKind::SharedBytes ? 0 : 1;
  if (knob.kind != KnobKind::Argument && (value < least || value > ~0U || value != std::floor(value)))
    throw InputError({}, fmt::format("`{}` must be a whole number from {}, not {}", knob.name, least, value));
}

double read_sweep_number(const Knob& knob, std::string_view text, bool is_step) {
  const bool size =
      knob.kind == KnobKind::SharedBytes || (knob.field != nullptr && knob.field->unit == "bytes");
  if (knob.field != nullptr && !is_step) return parse_field_number(*knob.field, text);
  const std::optional<Number> number = parse_number(text);
  const std::optional<double> value = size     ? parse_size(text)
                                      : number ? std::optional(number->real)
                                               : std::nullopt;
  if (!value || !std::isfinite(*value))
    throw InputError(
        {}, fmt::format("{} is not a number; give values like 1,2,4 or 1..8 or 32..256:32 or 1..1024:x2",
                        ticked(text)));
  return *value;
}

// Stops once there are more than `most_values`.
void add_range(const Knob& knob, std::string_view item, std::size_t most_values,
               std::vector<double>& values) {
  const std::size_t dots = item.find(".."), colon = std::min(item.find(':', dots), item.size());
  const double first = read_sweep_number(knob, trim(item.substr(0, dots)), false);
  const double last = read_sweep_number(knob, trim(item.substr(dots + 2, colon - dots - 2)), false);
  const bool doubles = knob.field != nullptr && knob.field->power_of_two;
  const std::string_view step_text = colon < item.size() ? trim(item.substr(colon + 1))
                                     : doubles           ? "x2"
                                                         : "1";
  const bool multiplies = step_text.find_first_of("xX*") == 0;
  const double step = read_sweep_number(knob, step_text.substr(multiplies ? 1 : 0), true);
  if (last < first || step <= (multiplies ? 1 : 0) || (multiplies && first <= 0))
    throw InputError({}, fmt::format("the range {} never reaches its end; it must rise", ticked(item)));
  for (double turns = 0; values.size() <= most_values; ++turns) {
    double value = multiplies ? first * std::pow(step, turns) : first + step * turns;
    if (value != std::floor(value)) value = std::stod(fmt::format("{:.12g}", value));  // 0.1 + 0.2 is 0.3.
    if (value > last) break;
    values.push_back(value);
  }
}

}  // namespace

std::string Knob::label() const {
  constexpr std::string_view kLabels[] = {"", "Block size in x", "Grid size in x", "Registers for a thread",
                                          "Dynamic shared memory"};
  if (field != nullptr) return std::string(field->label);
  return kind == Kind::Argument ? ticked(bare_name(name))
                                : std::string(kLabels[static_cast<std::size_t>(kind)]);
}

std::string Knob::display(double value) const {
  if (field != nullptr) return value == 0 && field->unit == "bytes" ? "0" : display_number(*field, value);
  return kind == Kind::SharedBytes ? format_bytes(static_cast<std::uint64_t>(value))
                                   : fmt::format("{}", value);
}

double Knob::value_in(const Scene& scene, const Preset& preset) const {
  if (field != nullptr) return number_of(preset, *field);
  const auto calls = calls_of(scene);
  for (const KernelCall* call : calls)
    for (const Argument& argument : call->args)
      if (kind == Kind::Argument && argument.name == bare_name(name) && is_plain_number(argument))
        return argument.values.front().real;
  const KernelCall& call = *calls.front();
  return kind == Kind::Block       ? call.block.x
         : kind == Kind::Grid      ? call.grid.x
         : kind == Kind::Registers ? call.registers
                                   : call.shared_bytes;
}

std::vector<Knob> scene_knobs(const Scene& scene) {
  const std::vector<Knob> launch = {{KnobKind::Block, "block"},
                                    {KnobKind::Grid, "grid"},
                                    {KnobKind::Registers, "registers"},
                                    {KnobKind::SharedBytes, "shared_bytes"}};
  std::vector<Knob> knobs;
  for (const KernelCall* call : calls_of(scene))
    for (const Argument& argument : call->args) {
      const std::string name =
          (std::ranges::count(launch, argument.name, &Knob::name) > 0 ? "args." : "") + argument.name;
      if (is_plain_number(argument) && std::ranges::count(knobs, name, &Knob::name) == 0)
        knobs.push_back({KnobKind::Argument, name});
    }
  knobs.insert(knobs.end(), launch.begin(), launch.end());
  return knobs;
}

Knob field_knob(const Field& field) { return {KnobKind::PresetField, std::string(field.path), &field}; }

Knob find_knob(const Scene& scene, std::string_view name) {
  std::vector<std::string> names;
  for (const Knob& knob : scene_knobs(scene)) {
    if (knob.name == name || (knob.kind == KnobKind::Argument && "args." + knob.name == name)) return knob;
    names.push_back(knob.name);
  }
  const std::string_view path = name.starts_with("preset.") ? name.substr(7) : name;
  const Field* field = find_field(path);
  if (field == nullptr)
    throw InputError({}, fmt::format("{} is not one of this scene's {}, and {}", ticked(name), list_of(names),
                                     unknown_field_cause(path)));
  if (!field->is_numeric())
    throw InputError({}, fmt::format("`{}` is not a number, a switch or a choice", field->path));
  return field_knob(*field);
}

std::vector<double> parse_sweep_values(const Knob& knob, std::string_view text, std::size_t most_values) {
  std::vector<double> values;
  for (std::size_t start = 0; start <= text.size() && values.size() <= most_values;) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string_view item = trim(text.substr(start, end - start));
    if (item.find("..") != std::string_view::npos)
      add_range(knob, item, most_values, values);
    else
      values.push_back(read_sweep_number(knob, item, false));
    start = end + 1;
  }
  if (values.size() > most_values)
    throw InputError(
        {}, fmt::format("the sweep has more than {} values; take a larger step, or raise --max-values",
                        most_values));
  for (const double value : values) check_knob_value(knob, value);
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

std::vector<double> suggested_values(const Knob& knob, const Scene& scene, const Preset& preset) {
  if (knob.kind == KnobKind::Registers) return {16, 24, 32, 40, 48, 64, 80, 96, 128};
  const double now = knob.value_in(scene, preset);
  if (knob.kind == KnobKind::SharedBytes)
    return {now, now + 2048, now + 4096, now + 8192, now + 16384, now + 32768};
  std::vector<double> values;
  if (knob.field != nullptr && knob.field->kind() >= FieldKind::Switch) {
    const std::size_t count = std::max<std::size_t>(2, knob.field->choice_names().size());
    while (values.size() < count) values.push_back(static_cast<double>(values.size()));
    return values;
  }
  const bool whole = knob.field != nullptr ? knob.field->kind() == FieldKind::Whole : now == std::floor(now);
  const bool size = knob.field != nullptr && knob.field->unit == "bytes";
  double low = 0, high = HUGE_VAL;
  if (knob.field != nullptr) std::tie(low, high) = std::pair(knob.field->least, knob.field->most);
  if (knob.kind == KnobKind::Block) {
    const Dim3 block = calls_of(scene).front()->block;
    high = std::max(now, preset.limits.threads_per_block / (static_cast<double>(block.y) * block.z));
  }
  const double middle = now != 0 ? now : size ? 16384 : whole ? 1 : high / 8;
  // A large argument is likely a length, beyond which the buffers end.
  const int most_doublings = knob.kind == KnobKind::Argument && std::abs(now) > 32 ? 0 : now == 1 ? 5 : 4;
  if (now == 0) values.push_back(0);
  for (int doublings = -4; doublings <= most_doublings; ++doublings) {
    const double value = whole ? std::floor(std::ldexp(middle, doublings)) : std::ldexp(middle, doublings);
    if (value != 0 && (knob.field == nullptr || value >= low) && value <= high) values.push_back(value);
  }
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

std::vector<Trial> Sweep::trials(const Scene& scene) const {
  std::vector<Trial> all;
  for (const Preset& preset : presets) {
    const auto unchanged = std::make_shared<const Preset>(preset);
    for (const double value : values) {
      Trial& trial = all.emplace_back(Trial{knob.display(value), scene, unchanged});
      trial.scene.expect = {};  // They describe the scene as it was written.
      try {
        if (knob.field != nullptr)
          trial.preset = std::make_shared<const Preset>(with_number(preset, *knob.field, value));
        else
          for (KernelCall* call : calls_of(trial.scene)) turn(*call, knob, value);
      } catch (const InputError& error) {
        trial.refusal = error.diagnostics().front().cause;
      }
    }
  }
  return all;
}

Chart Sweep::chart(std::span<const TrialResult> results, const Metric& metric) const {
  Chart plot{metric.label, knob.label(), metric.measure, metric.modelled, {}, values};
  for (const double value : values) plot.labels.push_back(knob.display(value));
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (index % values.size() == 0) plot.series.push_back({presets[index / values.size()].name});
    // A run that went wrong may have stopped early, so its figures would mislead.
    plot.series.back().values.push_back(results[index].failures.empty() ? metric.of(results[index])
                                                                        : std::nullopt);
  }
  return plot;
}

}  // namespace warpwalk
