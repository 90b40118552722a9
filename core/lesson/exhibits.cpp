#include "core/lesson/exhibits.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/glossary/glossary.h"
#include "core/glossary/hardware_levels.h"
#include "core/narration/words.h"

namespace warpwalk {

std::string launch_summary(const Scene& scene, const Preset& preset) {
  if (!scene.steps.empty()) return preset.name;
  const auto sized = [](Dim3 size, std::string_view noun) {
    return size.volume() == size.x ? counted(size.x, noun) : fmt::format("{} {}s", extent_text(size), noun);
  };
  std::string text = fmt::format("{} of {}", sized(scene.grid, "block"), sized(scene.block, "thread"));
  for (const Argument& argument : scene.args)
    if (argument.is_one_number() && !scene.args_are_listed)
      text += fmt::format("  ·  `{} = {}`", argument.name, to_string(argument.values[0]));
  for (const std::string& define : scene.defines) text += fmt::format("  ·  `{}`", define);
  return text;
}

namespace {

void point_at(const Written& piece, Listing& listing) {
  const std::vector<std::string_view> lines = lines_of(listing.code);
  for (const int line : lines_matching({lines.begin(), lines.end()}, piece)) listing.lines.push_back(line);
}

Listing single_listing(Figures& figures, const LessonStep& step) {
  Listing listing = listing_of(figures);
  const bool by_event = step.lines.empty() && !step.at.line.empty();
  for (const Written& piece : by_event ? std::vector{step.at.line} : step.lines)
    point_at({figures.exact_text(piece), piece.place}, listing);
  return listing;
}

// Listings side by side need not all hold each piece of code.
Listing compared_listing(Figures& figures, const LessonStep& step, const ComparedRun& run) {
  Figures of_run = figures.with(run.settings);
  Listing listing = listing_of(of_run);
  for (const Written& piece : step.lines)
    if (const std::string code = of_run.exact_text(piece); contains(listing.code, code))
      point_at({code, piece.place}, listing);
  listing.title = figures.text(run.label);
  return listing;
}

// Where the runs are a knob's rising numbers, enough of them for a line; empty for bars.
std::vector<double> chart_positions(const LessonStep& step, const ChartPlan& plan) {
  constexpr std::size_t kFewestForALine = 6;
  if (step.runs_knob.empty() || (step.runs.size() < kFewestForALine && plan.series.size() == 1)) return {};
  std::vector<double> positions;
  for (const ComparedRun& run : step.runs) {
    const std::optional<Number> number = parse_number(run.settings.at(step.runs_knob));
    if (!number || (!positions.empty() && positions.back() >= number->real)) return {};
    positions.push_back(number->real);
  }
  return positions;
}

Chart chart_of(Figures& figures, const Lesson& lesson, const LessonStep& step, const ChartPlan& plan) {
  Chart chart{
      .title = figures.text(plan.title), .measure = plan.measure, .positions = chart_positions(step, plan)};
  for (const ComparedRun& run : step.runs) chart.labels.push_back(figures.text(run.label));
  if (chart.positions.empty() && plan.series.size() > 1)
    throw InputError(plan.title.place,
                     "several figures in one chart need `runs` to name a knob whose numbers rise");
  if (!chart.positions.empty()) chart.axis = lesson.knob(step.runs_knob)->label;
  for (const auto& [name, formula] : plan.series) {
    ChartSeries& series = chart.series.emplace_back(ChartSeries{figures.text(name)});
    for (const ComparedRun& run : step.runs) {
      Figures of_run = figures.with(run.settings);
      std::optional<double>& value = series.values.emplace_back();
      if (step.may_be_refused && !of_run.experiment().refusal().empty()) continue;
      value = of_run.number(formula);
      if (!(*value >= 0 && *value < 1e19))
        throw InputError(formula.place, fmt::format("a chart cannot show {}", *value));
      chart.modelled |= of_run.used_cycle_model;
    }
  }
  return chart;
}

FigureTable table_of(Figures& figures, const LessonStep& step) {
  FigureTable table;
  for (const TablePlanRow& row : step.table) table.rows.push_back({figures.prose(row.label)});
  for (std::size_t column = 0; column < step.runs.size() && !table.rows.empty(); ++column) {
    Figures of_run = figures.with(step.runs[column].settings);
    table.columns.push_back(of_run.prose(step.runs[column].label));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const std::vector<Written>& cells = step.table[row].cells;
      table.rows[row].push_back(of_run.prose(cells[cells.size() == 1 ? 0 : column]));
    }
  }
  return table;
}

FigureTable ladder_table(const Preset& preset) {
  const auto as_said = [](std::string_view words) {
    return Prose{{.runs = {{.text = std::string(words), .quoted = true}}}};
  };
  FigureTable table;
  for (const Vocabulary vocabulary : kVocabularies)
    table.columns.push_back(as_said(vocabulary_name(vocabulary)));
  table.columns.push_back(as_said("CPU"));
  for (const HardwareLevel& rung : hardware_levels(preset)) {
    std::vector<Prose>& row = table.rows.emplace_back(1, as_said(rung.entry->name));
    for (const std::string_view name : rung.names) row.push_back(as_said(name));
    row.push_back(as_said(rung.cpu));
  }
  return table;
}

}  // namespace

Listing listing_of(Figures& figures) {
  const Setup& setup = figures.experiment().setup;
  const Source source = source_of(setup.scene, setup.limits);
  return {ticked(setup.name.empty() ? file_name_of(source.file) : setup.name), source.text,
          launch_summary(setup.scene, *figures.experiment().preset)};
}

void add_exhibits(Figures& figures, const Lesson& lesson, const LessonStep& step, Page& page) {
  if (step.exhibit == Exhibit::Code)
    for (const ComparedRun& run : step.runs) page.listings.push_back(compared_listing(figures, step, run));
  if (page.listings.empty()) page.listings.push_back(single_listing(figures, step));
  for (const ChartPlan& plan : step.charts) page.charts.push_back(chart_of(figures, lesson, step, plan));
  page.table = step.exhibit == Exhibit::HardwareLevels ? ladder_table(*figures.experiment().preset)
                                                       : table_of(figures, step);
  if (step.exhibit != Exhibit::Roofline) return;
  for (const ComparedRun& run : step.runs) {
    Figures of_run = figures.with(run.settings);
    const auto figure = [&](const char* formula) { return of_run.number({formula, run.label.place}); };
    page.roof_points.push_back({figures.text(run.label), figure("float_operations"),
                                figure("dram_read_bytes + dram_write_bytes"), figure("cycles")});
  }
}

}  // namespace warpwalk
