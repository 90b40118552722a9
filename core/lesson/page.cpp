#include "core/lesson/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/lesson/exhibits.h"
#include "core/lesson/figures.h"
#include "core/lesson/task.h"

namespace warpwalk {
namespace {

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
    asked.choices.push_back({{{.runs = {{label}}}}, right ? Prose{} : figures.prose(choice.why), right});
  }
}

PageQuestion question_of(Figures& figures, const Question& question) {
  PageQuestion asked{figures.prose(question.prompt)};
  if (!question.answer.empty()) {
    add_value_choices(figures, question, asked);
    return asked;
  }
  for (const Question::Choice& choice : question.choices) {
    const bool right = figures.number(choice.right_if) != 0;
    asked.choices.push_back(
        {figures.prose(choice.label), right ? Prose{} : figures.prose(choice.why), right});
  }
  if (const auto right = std::ranges::count(asked.choices, true, &PageQuestion::Choice::right); right != 1)
    throw InputError(question.prompt.place,
                     fmt::format("exactly one choice must be right, but on the {} {} are",
                                 figures.experiment().preset->name, right));
  return asked;
}

void add_moment(Figures& figures, const LessonStep& step, Page& page) {
  Experiment& experiment = figures.experiment();
  if (step.from) page.plays_from = experiment.frame_at(*step.from, figures.reader())->now;
  const Frame& frame = *figures.moment();
  page.moment = Moment{experiment.setup, frame.now, step.view, step.camera, frame.selection};
  page.moment->data = step.data;
  if (step.element) {
    const dataflow::Arrays arrays(experiment.loaded());
    try {
      const dataflow::Element element = element_named(arrays, figures.text(*step.element));
      page.moment->selection.cell = cell_for(arrays, {element.array, element.first}, 0);
    } catch (const InputError& error) {
      throw InputError(step.element->place, error.diagnostics().front().cause);
    }
  }
  page.moment->selection.by_instruction = step.by_instruction;
  if (!step.by_instruction && (step.view == View::Warp || step.view == View::Lane)) {
    const std::shared_ptr<const Frame> done = experiment.at_statement_end(frame);
    page.moment->cycle = done->now;
    page.moment->selection.held_back = done->selection.held_back;
  }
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

void add_task_help(LessonRuns& lesson_runs, Figures& as_set, Page& page) {
  const Lesson& lesson = lesson_runs.lesson();
  // A lesson's task tells of its limits in its own words.
  if (lesson.is_puzzle() && !lesson.task->limits.empty()) {
    std::string budget = fmt::format("**The budget**, with {}, is at most:\n", page.listings.front().launch);
    replace_all(budget, "  ·  ", ", ");
    for (const LessonTask::Limit& limit : lesson.task->limits)
      budget += fmt::format("\n- {}: {}", as_set.text(limit.label),
                            number_for_reading(limit.most, Digits::Grouped));
    std::ranges::copy(parse_prose(budget, lesson.steps.back().place), std::back_inserter(page.text));
  }
  for (const Written& hint : lesson.task->hints) page.hints.push_back(as_set.prose(hint));
  Figures of_solution(lesson_runs, lesson.steps.back(), solution_of(lesson));
  page.solution = of_solution.prose(lesson.task->solution_text);
  page.solution_listing = listing_of(of_solution);
  page.solution_listing.title = "A solution";
  page.example = example_of(lesson_runs);
}

}  // namespace

std::size_t PageQuestion::answer() const {
  return std::ranges::find(choices, true, &Choice::right) - choices.begin();
}

Variant variant_for(const Lesson& lesson, std::size_t step, const std::string& preset) {
  // A task's limits were set for one GPU.
  return {lesson.steps[step].settings, lesson.is_task(step) ? "" : preset};
}

Page compose_page(LessonRuns& lesson_runs, std::size_t index, const Variant& variant) {
  const Lesson& lesson = lesson_runs.lesson();
  const LessonStep& step = lesson.steps[index];
  Figures figures(lesson_runs, step, variant),
      as_set(lesson_runs, step, variant_for(lesson, index, variant.preset));
  // A task's text tells of its starting point, wherever the learner has got to.
  Figures& for_text = lesson.is_task(index) || step.question ? as_set : figures;
  Page page{index, variant};
  const std::vector<Diagnostic>& refusal = figures.experiment().refusal();
  if (!step.may_be_refused && !lesson.is_task(index)) figures.experiment().throw_if_refused();
  add_exhibits(figures, lesson, step, page);
  if (refusal.empty())
    add_moment(figures, step, page);
  else
    page.refusal = refusal.front().cause;
  page.title = for_text.text(step.title);
  page.text = for_text.prose(step.text);
  if (step.question) {
    page.question = question_of(as_set, *step.question);
    page.explanation = figures.prose(step.question->then);
  }
  for (const Written& claim : step.claims)
    if (as_set.number(claim) == 0)
      page.false_claims.push_back(
          {claim.place, fmt::format("the claim {} is false on the {}", ticked(claim.text),
                                    as_set.experiment().preset->name)});
  if (lesson.is_task(index)) add_task_help(lesson_runs, as_set, page);
  return page;
}

Cover cover_of(LessonRuns& lesson_runs) {
  const LessonStep& step = lesson_runs.lesson().steps[lesson_runs.lesson().cover];
  if (lesson_runs.lesson().is_puzzle()) {
    Experiment& solved =
        *lesson_runs.experiment(solution_of(lesson_runs.lesson()).with(lesson_runs.lesson().task->example));
    return {solved.with_data(*solved.frame_at({.kind = "end"}, {})), View::Data, step.data};
  }
  Figures figures(lesson_runs, step, {step.settings});
  if (step.view == View::Host) figures.experiment().finished();
  if (step.view == View::Data)
    return {figures.experiment().with_data(*figures.moment()), step.view, step.data};
  return {figures.moment(), step.view};
}

}  // namespace warpwalk
