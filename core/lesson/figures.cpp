#include "core/lesson/figures.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/compare/metrics.h"
#include "core/lesson/named_figures.h"

namespace warpwalk {
namespace {

void check_name(const std::string& name, const KnobSettings& knobs) {
  std::vector<std::string> names;
  for (const auto& [known, value] : knobs) names.push_back(known);
  for (const NamedFigure& known : named_figures()) names.emplace_back(known.name);
  for (const Metric& known : headline_metrics()) names.push_back(known.key);
  for (const CounterInfo& known : counter_table()) names.emplace_back(known.key);
  if (std::ranges::count(names, name) > 0) return;
  refuse_formula("there is no figure or knob " + ticked(name) + did_you_mean_or(name, names, ""));
}

}  // namespace

Experiment& Figures::experiment() {
  if (!experiment_) experiment_ = lesson_runs_.experiment(variant_);
  return *experiment_;
}

const std::shared_ptr<const Frame>& Figures::moment() {
  if (moment_) return moment_;
  if (finding_moment_) refuse_formula("an event cannot be found by a figure of its own moment");
  Figures aside = *this;
  aside.finding_moment_ = true;
  return moment_ = experiment().frame_at(step_.at, aside.reader());
}

unsigned Figures::lane() {
  if (!step_.lane) return moment()->selection.lane.value_or(0);
  const Quantity lane = quantity_from(fill_in(*step_.lane, knob_reader(variant_.settings), Digits::Exact));
  const double* number = std::get_if<double>(&lane);
  if (number == nullptr || !(*number >= 0 && *number < experiment().preset->multiprocessor.warp_width))
    throw InputError(step_.lane->place, "a warp has no lane " + ticked(plain_text(lane)));
  return static_cast<unsigned>(*number);
}

double Figures::number(const Written& formula) {
  const Quantity quantity = value(formula);
  if (!std::holds_alternative<double>(quantity))
    throw InputError(formula.place,
                     ticked(formula.text) + " must give a number, not " + ticked(word_in(quantity)));
  return number_in(quantity);
}

std::string Figures::text(const Written& written) {
  // Elsewhere a comma marks the decimals.
  return fill_in(written, reader(),
                 lesson_runs_.lesson().language.starts_with("en") ? Digits::Grouped : Digits::Rounded);
}

NameReader Figures::reader() {
  return [this](const std::string& name, std::span<const Quantity> arguments, const KnobSettings& changes) {
    if (changes.empty()) return read(name, arguments);
    Figures changed = with(changes);
    changed.finding_moment_ = finding_moment_;
    Quantity quantity = changed.read(name, arguments);
    used_cycle_model |= changed.used_cycle_model;
    return quantity;
  };
}

Quantity Figures::read(const std::string& name, std::span<const Quantity> arguments) {
  const auto knob = variant_.settings.find(name);
  if (knob != variant_.settings.end() && arguments.empty()) return quantity_from(knob->second);
  const std::span<const NamedFigure> figures = named_figures();
  if (const auto figure = std::ranges::find(figures, name, &NamedFigure::name); figure != figures.end()) {
    if (arguments.size() != figure->arguments)
      refuse_formula(fmt::format("`{}` takes {}", name, counted(figure->arguments, "value")));
    used_cycle_model |= figure->modelled;
    return figure->read(*this, arguments);
  }
  if (!arguments.empty()) refuse_formula("there is no function " + ticked(name));
  if (name.starts_with("gpu.")) return preset_figure(*experiment().preset, after(name, "."));
  check_name(name, variant_.settings);
  const Metric metric = metric_named(name);
  used_cycle_model |= metric.modelled;
  const std::optional<double> total = metric.of(experiment().totals());
  if (!total) refuse_formula(fmt::format("this run on the {} has no `{}`", experiment().preset->name, name));
  return *total;
}

}  // namespace warpwalk
