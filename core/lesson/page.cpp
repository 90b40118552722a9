#include "core/lesson/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/glossary/glossary.h"
#include "core/glossary/ladder.h"
#include "core/lesson/figures.h"
#include "core/lesson/task.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

Prose prose_of(Figures& figures, const Written& written) {
  return parse_prose(figures.text(written), written.place);
}

// The run's own answer is always among the choices, and those that come to the same value count once.
void add_value_choices(Figures& figures, const Question& question, PageQuestion& asked) {
  const auto shown = [&](const Written& formula) {
    return figures.text({"$(" + formula.text + ")", formula.place});
  };
  std::vector<Question::Choice> choices = question.choices;
  choices.push_back({.value = question.answer});
  std::ranges::stable_sort(choices, {}, [&](const Question::Choice& choice) {
    const Quantity value = figures.value(choice.value);
    return std::holds_alternative<double>(value) ? number_in(value) : 0;
  });
  std::vector<std::string> seen;
  for (const Question::Choice& choice : choices) {
    const std::string label = shown(choice.value);
    if (std::ranges::count(seen, label) > 0) continue;
    seen.push_back(label);
    const bool right = label == shown(question.answer);
    asked.choices.push_back({{{.runs = {{label}}}}, right ? Prose{} : prose_of(figures, choice.why), right});
  }
}

PageQuestion question_of(Figures& figures, const Question& question) {
  PageQuestion asked{prose_of(figures, question.prompt)};
  if (!question.answer.empty()) return add_value_choices(figures, question, asked), asked;
  for (const Question::Choice& choice : question.choices) {
    const bool right = figures.number(choice.right_if) != 0;
    asked.choices.push_back(
        {prose_of(figures, choice.label), right ? Prose{} : prose_of(figures, choice.why), right});
  }
  if (const auto right = std::ranges::count(asked.choices, true, &PageQuestion::Choice::right); right != 1)
    throw InputError(question.prompt.place,
                     fmt::format("exactly one choice must be right, but on the {} {} are",
                                 figures.experiment().preset->name, right));
  return asked;
}

std::string launch_summary(const Scene& scene, const Preset& preset) {
  if (!scene.steps.empty()) return preset.name;
  const auto sized = [](Dim3 size, std::string_view noun) {
    return size.volume() == size.x ? counted(size.x, noun) : fmt::format("{} {}s", extent_text(size), noun);
  };
  std::string text = fmt::format("{} of {}", sized(scene.grid, "block"), sized(scene.block, "thread"));
  for (const Argument& argument : scene.args)
    if (argument.kind == Argument::Kind::Value && argument.values.size() == 1 && !scene.args_are_listed)
      text += fmt::format("  ·  `{} = {}`", argument.name, to_string(argument.values[0]));
  for (const std::string& define : scene.defines) text += fmt::format("  ·  `{}`", define);
  return text;
}

// Listings side by side need not all hold each piece of code.
Listing listing_of(Figures& figures, std::vector<Written> pieces, bool among_others) {
  const Setup& setup = figures.experiment().setup;
  const Source source = source_of(setup.scene, setup.limits);
  Listing listing{ticked(setup.name.empty() ? file_name_of(source.file) : setup.name), source.text,
                  launch_summary(setup.scene, *figures.experiment().preset)};
  const std::vector<std::string_view> views = lines_of(source.text);
  for (Written& piece : pieces) {
    piece.text = figures.exact_text(piece);
    if (among_others && !contains(source.text, piece.text)) continue;
    for (const int line : lines_matching({views.begin(), views.end()}, piece)) listing.lines.push_back(line);
  }
  return listing;
}

Chart chart_of(Figures& figures, const Lesson& lesson, const LessonStep& step, const ChartPlan& plan) {
  Chart chart{figures.text(plan.title), "", plan.measure};
  for (const ComparedRun& run : step.runs) {
    chart.labels.push_back(figures.text(run.label));
    if (step.runs_knob.empty()) continue;
    const Quantity position = quantity_from(run.settings.at(step.runs_knob));
    if (const double* number = std::get_if<double>(&position)) chart.positions.push_back(*number);
  }
  const bool rises =
      std::ranges::adjacent_find(chart.positions, std::greater_equal()) == chart.positions.end();
  if (chart.positions.size() != step.runs.size() || !rises ||
      (step.runs.size() < 6 && plan.series.size() == 1))
    chart.positions.clear();
  if (chart.positions.empty() && plan.series.size() > 1)
    throw InputError(plan.title.place,
                     "several figures in one chart need `runs` to name a knob whose numbers rise");
  if (!chart.positions.empty()) chart.axis = lesson.knob(step.runs_knob)->label;
  for (const auto& [name, formula] : plan.series) {
    ChartSeries& series = chart.series.emplace_back(ChartSeries{figures.text(name)});
    for (const ComparedRun& run : step.runs) {
      Figures of_run = figures.with(run.settings);
      const bool refused = step.may_be_refused && !of_run.experiment().refusal().empty();
      series.values.push_back(refused ? std::nullopt : std::optional(of_run.number(formula)));
      if (!(series.values.back().value_or(0) >= 0 && series.values.back().value_or(0) < 1e19))
        throw InputError(formula.place, fmt::format("a chart cannot show {}", *series.values.back()));
      chart.modelled |= of_run.used_cycle_model;
    }
  }
  return chart;
}

FigureTable table_of(Figures& figures, const LessonStep& step) {
  FigureTable table;
  for (const TablePlanRow& row : step.table) table.rows.push_back({prose_of(figures, row.label)});
  for (std::size_t column = 0; column < step.runs.size() && !table.rows.empty(); ++column) {
    Figures of_run = figures.with(step.runs[column].settings);
    table.columns.push_back(prose_of(of_run, step.runs[column].label));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const std::vector<Written>& cells = step.table[row].cells;
      table.rows[row].push_back(prose_of(of_run, cells[cells.size() == 1 ? 0 : column]));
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
  for (const Rung& rung : ladder(preset)) {
    std::vector<Prose>& row = table.rows.emplace_back(1, as_said(rung.entry->name));
    for (const std::string_view name : rung.names) row.push_back(as_said(name));
    row.push_back(as_said(rung.cpu));
  }
  return table;
}

void add_exhibits(Figures& figures, const Lesson& lesson, const LessonStep& step, Page& page) {
  if (step.exhibit == Exhibit::Code)
    for (const ComparedRun& run : step.runs) {
      Figures of_run = figures.with(run.settings);
      page.listings.push_back(listing_of(of_run, step.lines, true));
      page.listings.back().title = figures.text(run.label);
    }
  if (page.listings.empty()) {
    const bool by_event = step.lines.empty() && !step.at.line.empty();
    page.listings.push_back(listing_of(figures, by_event ? std::vector{step.at.line} : step.lines, false));
  }
  for (const ChartPlan& plan : step.charts) page.charts.push_back(chart_of(figures, lesson, step, plan));
  page.table =
      step.exhibit == Exhibit::Ladder ? ladder_table(*figures.experiment().preset) : table_of(figures, step);
  if (step.exhibit != Exhibit::Roofline) return;
  for (const ComparedRun& run : step.runs) {
    Figures of_run = figures.with(run.settings);
    const auto figure = [&](const char* formula) { return of_run.number({formula, run.label.place}); };
    page.roof_points.push_back({figures.text(run.label), figure("float_operations"),
                                figure("dram_read_bytes + dram_write_bytes"), figure("cycles")});
  }
}

void add_moment(Figures& figures, const LessonStep& step, Page& page) {
  Experiment& experiment = figures.experiment();
  if (step.from) page.plays_from = experiment.frame_at(*step.from, figures.reader())->now;
  const Frame& frame = *figures.moment();
  page.moment = Moment{experiment.setup, frame.now, step.view, step.camera, frame.selection};
  if (step.lane) page.moment->selection.lane = figures.lane();
  if (!step.lines.empty() && step.runs.empty()) page.moment->selection.line = page.listings[0].lines.front();
  if (step.host_share)
    page.host_microseconds = *step.host_share * experiment.finished().host->totals.microseconds;
  page.files = frame.loaded->files;
  for (const Written& name : step.buffers) {
    const bool is_shared = std::ranges::count(frame.plan().shared, name.text, &SharedArray::name) > 0;
    page.buffers.push_back(is_shared ? name.text
                                     : choose_buffer(frame.loaded->buffers, name.text, name.place).name);
  }
}

}  // namespace

std::size_t PageQuestion::answer() const {
  return std::ranges::find(choices, true, &Choice::right) - choices.begin();
}

Variant variant_for(const Lesson& lesson, std::size_t step, const std::string& preset) {
  // A task's limits were set for one GPU.
  return {lesson.steps[step].settings, lesson.is_task(step) ? "" : preset};
}

Page compose_page(Lab& lab, std::size_t index, const Variant& variant) {
  const Lesson& lesson = lab.lesson();
  const LessonStep& step = lesson.steps[index];
  Figures figures(lab, step, variant), as_set(lab, step, variant_for(lesson, index, variant.preset));
  // A task's text tells of its starting point, wherever the learner has got to.
  Figures& for_text = lesson.is_task(index) || step.question ? as_set : figures;
  Page page{index, variant};
  const std::vector<Diagnostic>& refusal = figures.experiment().refusal();
  if (!refusal.empty() && !step.may_be_refused && !lesson.is_task(index)) figures.experiment().loaded();
  add_exhibits(figures, lesson, step, page);
  if (refusal.empty())
    add_moment(figures, step, page);
  else
    page.refusal = refusal.front().cause;
  page.title = for_text.text(step.title);
  page.text = prose_of(for_text, step.text);
  if (step.question) {
    page.question = question_of(as_set, *step.question);
    page.explanation = prose_of(figures, step.question->then);
  }
  for (const Written& claim : step.claims)
    if (as_set.number(claim) == 0)
      page.false_claims.push_back(
          {claim.place, fmt::format("the claim {} is false on the {}", ticked(claim.text),
                                    as_set.experiment().preset->name)});
  if (lesson.is_task(index)) {
    for (const Written& hint : lesson.task->hints) page.hints.push_back(prose_of(as_set, hint));
    Figures of_solution(lab, step, solution_of(lesson));
    page.solution = prose_of(of_solution, lesson.task->solution_text);
    page.solution_listing = listing_of(of_solution, {}, false);
    page.solution_listing.title = "A solution";
  }
  return page;
}

Cover cover_of(Lab& lab) {
  const LessonStep& step = lab.lesson().steps[lab.lesson().cover];
  Figures figures(lab, step, {step.settings});
  if (step.view == View::Host) figures.experiment().finished();
  return {figures.moment(), step.view};
}

}  // namespace warpwalk
