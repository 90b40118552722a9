#include "app/compare_screen/sweep_tab.h"

#include <fmt/core.h>

#include <utility>

#include "app/compare_screen/tunable_fields.h"
#include "core/base/text.h"
#include "core/compare/knob_values.h"

namespace warpwalk {
namespace {

constexpr std::size_t kMostWindowValues = 256;

std::string_view knob_group(const Knob& knob) {
  if (knob.field == nullptr) return "This launch";
  return is_telling(*knob.field) ? "The GPU" : knob.field->group();
}

std::string why_no_figure(const TrialResult& result) {
  if (!result.ran()) return result.refusal;
  return result.failures.empty() ? "no figure" : result.failures.front();
}

}  // namespace

void SweepTab::choose(const Knob& knob, const ComparedRuns& compared) {
  knob_ = knob;
  values_.clear();
  for (const double value : suggested_values(knob, compared.setup().scene, compared.presets().front()))
    values_ += (values_.empty() ? "" : ", ") +
               (knob.field != nullptr ? number_text(*knob.field, value) : fmt::format("{}", value));
  start(compared);
}

void SweepTab::start(const ComparedRuns& compared) {
  try {
    sweep_ = {knob_, parse_sweep_values(knob_, values_, kMostWindowValues), compared.presets()};
    problem_.clear();
    job_.start(sweep_.trials(compared.setup().scene), compared.setup());
  } catch (const InputError& error) {
    const std::string& cause = error.diagnostics().front().cause;
    problem_ = before(cause, ", or raise --");  // The window has no flags.
  }
}

void SweepTab::restore(const SweepChoice& kept, const ComparedRuns& compared) try {
  if (kept.knob.empty()) return;
  const std::vector<Metric>& metrics = headline_metrics();
  metric_ =
      static_cast<std::size_t>(std::ranges::find(metrics, kept.metric, &Metric::key) - metrics.begin()) %
      metrics.size();
  knob_ = find_knob(compared.setup().scene, kept.knob);
  values_ = kept.values;
  version_ = 0;
} catch (const InputError& error) {
  problem_ = error.diagnostics().front().cause;
}

void SweepTab::follow(const ComparedRuns& compared) {
  if (std::exchange(version_, compared.version()) == compared.version()) return;
  const std::vector<Knob> knobs = scene_knobs(compared.setup().scene);
  if (knob_.field != nullptr || std::ranges::count(knobs, knob_.name, &Knob::name) > 0)
    return start(compared);
  choose(*std::ranges::find(knobs, Knob::Kind::Block, &Knob::kind), compared);
}

void SweepTab::draw_knobs(Ui& ui, Rect area, const ComparedRuns& compared) {
  Rect inside = ui.panel(area, "What to vary").inset(-gap::kTight, 0);
  ui.text_field({"sweep.filter"}, inside.cut_top(tall::kField, gap::kSnug), filter_,
                {"Find a field of the GPU"});
  std::vector<Knob> knobs = filter_.empty() ? scene_knobs(compared.setup().scene) : std::vector<Knob>{};
  for (const Field* field : tunable_fields(filter_)) knobs.push_back(field_knob(*field));
  ui.scrolling("sweep.knobs", inside, [&](Rect rest) {
    const float top = rest.y;
    std::string_view group;
    for (const Knob& knob : knobs) {
      if (std::exchange(group, knob_group(knob)) != knob_group(knob))
        ui.canvas.text(rest.cut_top(kListHeading).inset(kListMargin, 0), group, list_heading_style(ui.theme));
      const Rect row = rest.cut_top(27);
      if (!ui.canvas.visible(row)) continue;
      const Touch touch = ui.row({"sweep.knob." + knob.name}, row.inset(0, 1), knob.name == knob_.name);
      ui.canvas.text(row.inset(kListMargin, 0), knob.label(), {font::kBody});
      if (touch.clicked) choose(knob, compared);
    }
    return rest.y - top;
  });
}

// Hovering over a value lists each GPU's figure there, or why it has none.
void SweepTab::draw_readings(Ui& ui, Rect area, const Chart& chart, const LinePlot& plot) const {
  const std::vector<float>& xs = plot.xs;
  for (std::size_t index = 0; index < xs.size(); ++index) {
    const float left = index == 0 ? xs[0] - 30 : (xs[index - 1] + xs[index]) / 2;
    const float right = index + 1 == xs.size() ? xs[index] + 30 : (xs[index] + xs[index + 1]) / 2;
    const Touch touch = ui.touch({"sweep.value", index}, {left, area.y, right - left, area.h});
    if (!touch.hovered) continue;
    ui.canvas.box({xs[index] - 0.5F, plot.area.y, 1, plot.area.h}, ui.theme.text.faded(0.4F));
    std::string text = chart.axis + ": " + chart.labels[index];
    for (std::size_t series = 0; series < chart.series.size(); ++series) {
      const TrialResult& result = job_.results()[series * xs.size() + index];
      const std::optional<double> value = chart.series[series].values[index];
      text += fmt::format("\n{}: {}", chart.series[series].name,
                          value ? format_measure(chart.measure, *value) : why_no_figure(result));
    }
    ui.tip(touch, {text});
  }
}

void SweepTab::draw_controls(Ui& ui, Rect area, const ComparedRuns& compared) {
  Rect controls = ui.panel(area).with_height(tall::kField);
  const std::vector<Metric>& metrics = headline_metrics();
  std::vector<MenuItem> items;
  for (const Metric& metric : metrics) items.push_back({metric.label, "", items.size() == metric_});
  metric_ =
      ui.menu("sweep.metric", controls.cut_right(260, gap::kWide), "Plot: " + metrics[metric_].label, items)
          .value_or(metric_);
  const RegionId field{"sweep.values"};
  const bool entered = ui.has_focus(field) && ui.take_key(Key::Enter);
  if (ui.button({"sweep.run"}, controls.cut_right(68, gap::kUsual), "Run", Emphasis::Strong) || entered)
    start(compared);
  controls.cut_left(ui.canvas.text(controls, "Values", {font::kBody, ui.theme.muted}), gap::kUsual);
  ui.text_field(field, controls, values_, {"1, 2, 4   or   1..8   or   32..256:32   or   1..1024:x2"});
}

void SweepTab::draw_plot(Ui& ui, Rect area) {
  job_.poll();
  Rect inside = ui.panel(area).inset(gap::kSnug, gap::kTight);
  const std::vector<TrialResult>& results = job_.results();
  const auto gaps = std::ranges::count_if(
      results, [](const TrialResult& result) { return !result.ran() || !result.failures.empty(); });
  const Rect footer = inside.cut_bottom(tall::kRow, gap::kTight);
  if (!problem_.empty())
    ui.canvas.text(footer, problem_, {font::kBody, ui.theme.bad});
  else if (!job_.busy() && gaps > 0)
    ui.canvas.text(footer,
                   fmt::format("{} of {} runs were refused or went wrong. Hover over a gap for the reason.",
                               gaps, results.size()),
                   {font::kBody, ui.theme.warning});
  const Chart chart = sweep_.chart(results, headline_metrics()[metric_]);
  draw_readings(ui, inside, chart, draw_chart(ui.canvas, inside, chart));
  draw_job_progress(ui, inside.cut_top(24).cut_right(280), job_);
}

void SweepTab::draw(const PanelContext& panel, Rect area, const ComparedRuns& compared) {
  Ui& ui = panel.ui;
  const SweepChoice& kept = panel.state.comparison().sweep;
  if (const std::uint64_t cue = panel.state.cues().comparison; std::exchange(cue_, cue) != cue)
    restore(kept, compared);
  follow(compared);
  draw_knobs(ui, area.cut_left(300, gap::kUsual), compared);
  draw_controls(ui, area.cut_top(52, gap::kUsual), compared);
  draw_plot(ui, area);
  if (const SweepChoice shown{knob_.name, values_, headline_metrics()[metric_].key}; shown != kept) {
    Comparison comparison = panel.state.comparison();
    comparison.sweep = shown;
    panel.ask(std::move(comparison));
  }
}

}  // namespace warpwalk
