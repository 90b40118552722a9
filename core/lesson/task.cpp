#include "core/lesson/task.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compare/metrics.h"
#include "core/lesson/figures.h"
#include "core/preset/load.h"
#include "core/scene/confinement.h"

namespace warpwalk {
namespace {

std::string in_case(const TaskCase& checked, const std::string& words) {
  return capitalised(checked.circumstances.empty() ? words : checked.circumstances + ", " + words);
}

// A line of the lesson's file, or of a header, would mean nothing in the learner's code.
TaskVerdict refusal_verdict(const InputError& error, const Scene& scene) {
  const auto& [place, cause, first, end, fixes] = error.diagnostics().front();
  if (place.line == 0 || place.file == scene.file) return {false, capitalised(cause), "refused"};
  const std::string where =
      place.file == source_of(scene).file ? "" : " of " + ticked(file_name_of(place.file));
  return {false, fmt::format("Line {}{}: {}", place.line, where, cause), "refused"};
}

TaskVerdict finding_verdict(const TaskCase& checked, const Finding& finding) {
  const std::string line = finding.lines.empty() ? "" : fmt::format(" on line {}", finding.lines.front());
  std::string words =
      fmt::format("the checks find a mistake{}. {} {}", line, capitalised(finding.message), finding.fix);
  replace_all(words, ", or make the array larger", "");  // The task's arrays are not the learner's to change.
  return {false, in_case(checked, std::string(trim(words))), finding.kind};
}

// A learner's code may include what the solution does, but not the file in which the solution itself is.
std::optional<std::string> forbidden_file(const Compiled& attempt, const Prepared& solution) {
  const ptx::Program& program = solution.plan->program();
  const std::string answer = program.place_of(program.functions[0].entry).file;
  std::error_code missing;
  for (const std::string& file : attempt.included_files) {
    const auto is_it = [&](const std::string& other) {
      return std::filesystem::equivalent(file, other, missing);
    };
    if (is_it(answer) || std::ranges::none_of(solution.compiled->included_files, is_it)) return file;
  }
  return std::nullopt;
}

TaskVerdict signature_verdict(const KernelSignature& wanted) {
  std::string parameters;
  for (const Parameter& each : wanted.parameters)
    parameters += fmt::format("{}{} {}", parameters.empty() ? "" : ", ", each.type->name, each.name);
  return {false, fmt::format("The code must have the task's kernel, `{}({})`.", wanted.name, parameters),
          "signature"};
}

// An answer may call its kernel and its parameters what it likes, and may hold other kernels beside it.
// Returns whether it has one that can stand for the solution's.
bool match_names(const std::vector<KernelSignature>& kernels, const Prepared& solution, Fitting& fitting) {
  auto theirs = std::ranges::find(kernels, solution.signature.name, &KernelSignature::name);
  if (theirs == kernels.end() && kernels.size() == 1) theirs = kernels.begin();
  const std::vector<Parameter>& ours = solution.signature.parameters;
  if (theirs == kernels.end() || ours.size() != theirs->parameters.size()) return false;
  if (solution.kernels.size() == 1) fitting.kernel = theirs->name;
  if (std::ranges::is_permutation(ours, theirs->parameters, {}, &Parameter::name, &Parameter::name))
    return true;
  // Parameters match by their places, unless that would make a result read-only: then they have been moved
  // too.
  std::vector<Parameter> old_ones = ours, new_ones = theirs->parameters;
  if (!std::ranges::equal(old_ones, new_ones, [](const Parameter& a, const Parameter& b) {
        return a.read_only || !b.read_only;
      })) {
    const auto is_among = [](const std::vector<Parameter>& others) {
      return [&others](const Parameter& each) {
        return std::ranges::count(others, each.name, &Parameter::name) > 0;
      };
    };
    std::erase_if(old_ones, is_among(theirs->parameters));
    std::erase_if(new_ones, is_among(ours));
  }
  for (std::size_t at = 0; at < std::min(old_ones.size(), new_ones.size()); ++at)
    if (!new_ones[at].name.empty()) fitting.renamed[old_ones[at].name] = new_ones[at].name;
  return true;
}

// A buffer takes its type from its parameter, so a narrower one would make a smaller job of the task.
bool holds_the_same(const Buffer& a, const Buffer& b) {
  const Scalar ours = Layout(*a.element).stored, theirs = Layout(*b.element).stored;
  return a.bytes() == b.bytes() && is_float(ours) == is_float(theirs) && size_of(ours) == size_of(theirs);
}

}  // namespace

struct TaskChecker::Tried {
  const TaskCase* checked = nullptr;
  Setup setup;
  std::optional<TaskVerdict> refusal;
  std::vector<BufferNumbers> got;  // Empty if the run did not come to its end.
  std::optional<Finding> finding;
  bool is_right = false;
};

bool TaskMark::passed() const {
  return !verdicts.empty() && std::ranges::all_of(verdicts, &TaskVerdict::met);
}

Variant TaskChecker::solution() const {
  Variant solved = solution_of(lesson_runs_.lesson());
  solved.fresh_seed = fresh_seed_;
  return solved;
}

std::optional<TaskVerdict> TaskChecker::fit(Variant& attempt) const {
  attempt.fresh_seed = fresh_seed_;
  if (!attempt.code || attempt.code == solution().code) return std::nullopt;
  const TaskCase& first = cases_.front();
  const Setup solved = first.setup_for(lesson_runs_, solution()),
              setup = first.setup_for(lesson_runs_, attempt);
  const Prepared answer = prepare(solved.scene, *first.preset, solved.prepare_options());
  try {
    Source source = source_of(setup.scene, setup.limits);
    aim_at(*first.preset, source);
    confine(source, setup.scene);
    const Compiled compiled = compile(source, Build::Written, setup.limits);
    if (const auto file = source.readable_folders ? std::nullopt : forbidden_file(compiled, answer))
      return TaskVerdict{
          false,
          fmt::format("The code reads {}, which is no part of this task.", ticked(file_name_of(*file))),
          "refused"};
    // PTX has no table of kernels, and a template has no instance yet.
    const bool is_listed = source.language != Language::Ptx && !setup.scene.kernel.ends_with('>');
    if (is_listed && !match_names(compiled.kernels, answer, attempt.fitting))
      return signature_verdict(answer.signature);
    if (!setup.scene.steps.empty() || setup.scene.args_are_listed) attempt.fitting.renamed.clear();
  } catch (const InputError& error) {
    return refusal_verdict(error, setup.scene);
  }
  return std::nullopt;
}

TaskChecker::Tried TaskChecker::try_case(const TaskCase& checked, const Variant& attempt) const {
  const LessonTask& task = *lesson_runs_.lesson().task;
  Tried tried{&checked, checked.setup_for(lesson_runs_, attempt)};
  // An endless loop should be told of in a moment, and no fair answer takes a hundred times the solution's
  // work.
  std::uint64_t& most = tried.setup.limits.instructions;
  most = std::min(most, 500'000 + 100 * checked.instructions);
  try {
    const Outcome outcome = checked_run(tried.setup, *checked.preset);
    const auto theirs = [&](const Buffer& ours) {
      return find_buffer(outcome.prepared.buffers, attempt.fitting.name_for(ours.name));
    };
    for (const Buffer& ours : checked.buffers) {
      const bool is_result = std::ranges::any_of(
          task.results, [&](const Written& name) { return same_word(name.text, ours.name); });
      if (theirs(ours) == nullptr ? !is_result
                                  : holds_the_same(ours, *theirs(ours)) || (ours.is_variable && !is_result))
        continue;
      tried.refusal = {false,
                       fmt::format("{} must stay an array of {}, as in the starting code.", ticked(ours.name),
                                   ticked(ours.element->name)),
                       "signature"};
      return tried;
    }
    if (const std::vector<Finding> found = objections_to(outcome); !found.empty())
      tried.finding = found.front();
    if (outcome.run.device().ending != Ending::Completed) return tried;
    tried.is_right = true;
    for (const Written& name : task.results) {
      tried.got.push_back(
          numbers_of(*theirs(choose_buffer(checked.buffers, name.text, name.place)), outcome.memory));
      const BufferNumbers& wanted = checked.wanted[tried.got.size() - 1];
      tried.got.back().resize(wanted.size());
      tried.is_right &= all_near(tried.got.back(), wanted, tolerance_for(task, wanted));
    }
  } catch (const InputError& error) {
    tried.refusal = refusal_verdict(error, tried.setup.scene);
  }
  return tried;
}

TaskFailure TaskChecker::explain(const Tried& tried, const Variant& attempt) const {
  const TaskCase& checked = *tried.checked;
  const Setup solved = checked.setup_for(lesson_runs_, solution());
  TaskFailure failure{data_of(lesson_runs_, checked, solved), tried.setup};
  if (!tried.got.empty())
    failure.fault = judge_results(failure.data, *lesson_runs_.lesson().task, checked, solved, tried.setup,
                                  attempt.fitting, tried.got);
  if (failure.fault.fate != Fate::Right && checked.schedule != 0) {
    TaskCase in_order = checked;
    in_order.schedule = 0;
    if (try_case(in_order, attempt).is_right)
      failure.fault.words += " It is right only when the blocks and warps run in order, which is luck.";
  }
  failure.thread = failure.fault.thread;
  failure.has_finding = tried.finding.has_value();
  if (tried.finding && !tried.finding->witnesses.empty()) {
    const Witness& witness = tried.finding->witnesses.front();
    failure.thread = {witness.block, witness.warp * checked.preset->multiprocessor.warp_width + witness.lane};
  }
  return failure;
}

void TaskChecker::add_limits(const Variant& attempt, TaskMark& mark) {
  const LessonStep& step = lesson_runs_.lesson().steps.back();
  Figures theirs(lesson_runs_, step, attempt), ours(lesson_runs_, step, solution());
  for (const LessonTask::Limit& limit : lesson_runs_.lesson().task->limits) {
    TaskFigure figure{ours.text(limit.label), 0, ours.number(limit.figure), limit.most};
    try {
      figure.attempt = theirs.number(limit.figure);
    } catch (const InputError& error) {
      mark.verdicts.push_back(
          {false, fmt::format("{} cannot be counted: {}", figure.label, error.diagnostics().front().cause),
           "limit"});
      continue;
    }
    const bool is_within = figure.attempt <= limit.most;
    mark.verdicts.push_back(
        {is_within,
         fmt::format("{}: {}, {} the limit of {}.", figure.label,
                     number_for_reading(figure.attempt, Digits::Grouped), is_within ? "within" : "over",
                     number_for_reading(limit.most, Digits::Grouped)),
         is_within ? "" : "limit"});
    mark.figures.push_back(std::move(figure));
  }
}

void TaskChecker::add_usual_figures(const Variant& attempt, TaskMark& mark) {
  const auto theirs = lesson_runs_.experiment(attempt), ours = lesson_runs_.experiment(solution());
  for (const char* key : {"warp_instructions", "global_load_bytes", "cycles"}) {
    const Metric metric = metric_named(key);
    if (std::ranges::none_of(lesson_runs_.lesson().task->limits,
                             [&](const auto& limit) { return limit.figure.text == key; }))
      mark.figures.push_back({metric.label + (metric.modelled ? ", in the model" : ""),
                              metric.of(theirs->totals()).value_or(0),
                              metric.of(ours->totals()).value_or(0)});
  }
}

TaskMark TaskChecker::mark(Variant attempt) {
  if (const auto refusal = fit(attempt)) return {{*refusal}};
  TaskMark mark{{{true, fmt::format("The results are right in all {}.", counted(cases_.size(), "case"))},
                 {true, "The checks find no mistake."}}};
  std::size_t right = 0;
  for (const TaskCase& checked : cases_) {
    const Tried tried = try_case(checked, attempt);
    if (tried.refusal) return {{*tried.refusal}};
    right += tried.is_right && !tried.finding;
    if (tried.finding && mark.verdicts[1].met) mark.verdicts[1] = finding_verdict(checked, *tried.finding);
    const bool is_first_wrong = !tried.is_right && mark.verdicts[0].met;
    if (!is_first_wrong && (mark.failure || !tried.finding) && !tried.got.empty()) continue;
    TaskFailure failure = explain(tried, attempt);
    constexpr const char* kMistakes[] = {"", "wrong_value", "unwritten", "spoilt"};
    if (is_first_wrong)
      mark.verdicts[0] = {
          false, in_case(checked, tried.got.empty() ? "the kernel does not finish." : failure.fault.words),
          tried.got.empty() && tried.finding ? tried.finding->kind
                                             : kMistakes[static_cast<int>(failure.fault.fate)]};
    if (!mark.failure) mark.failure = std::move(failure);
    if (tried.got.empty()) break;  // Each further case would run to its limit too.
  }
  mark.score = 0.5 * static_cast<double>(right) / static_cast<double>(cases_.size());
  if (mark.failure) return mark;
  add_limits(attempt, mark);
  const auto limits = std::span(mark.verdicts).subspan(2);
  const auto missed = static_cast<double>(std::ranges::count(limits, false, &TaskVerdict::met));
  mark.score = 1 - 0.5 * missed / std::max(1.0, static_cast<double>(limits.size()));
  if (mark.passed()) add_usual_figures(attempt, mark);
  return mark;
}

std::string TaskChecker::first_mistake(Variant attempt) {
  if (const auto refusal = fit(attempt)) return refusal->mistake;
  for (const TaskCase& checked : cases_) {
    const Tried tried = try_case(checked, attempt);
    if (tried.refusal) return tried.refusal->mistake;
    if (tried.finding) return tried.finding->kind;
    if (!tried.is_right) return "wrong_value";
  }
  TaskMark mark;
  add_limits(attempt, mark);
  return std::ranges::all_of(mark.verdicts, &TaskVerdict::met) ? "" : "limit";
}

TaskMark mark_task(LessonRuns& lesson_runs, Variant attempt, std::uint32_t fresh_seed) {
  return TaskChecker(lesson_runs, fresh_seed).mark(std::move(attempt));
}

Moment moment_of(const TaskFailure& failure) {
  Experiment experiment(failure.setup);
  const std::uint32_t width = experiment.preset->multiprocessor.warp_width;
  const TaskThread thread = failure.thread.value_or(TaskThread{});
  const KnobSettings none;
  const bool has_finding = failure.has_finding && !experiment.finished().checks->findings.empty();
  const Plan& plan = *experiment.loaded().plan;
  // The solution's thread may be one that the attempt's own launch lacks.
  const bool exists = thread.block < plan.launch.grid.volume() && thread.thread < plan.threads_per_block;
  LessonEvent event{.kind = has_finding ? "finding" : "instruction"};
  if (exists) {
    event.block.text = std::to_string(thread.block);
    event.warp.text = std::to_string(thread.thread / width);
  }
  std::shared_ptr<const Frame> frame = experiment.frame_at(event, knob_reader(none));
  if (!has_finding) frame = experiment.at_statement_end(*frame);
  Moment moment = moment_of(*frame, View::Data);
  // A session is handed its GPU ready-made, but a moment need only name one that comes with Warpwalk.
  const std::string& preset = failure.setup.scene.preset;
  if (preset.empty() || std::ranges::count(builtin_preset_ids(), preset) > 0)
    moment.setup.custom_preset.reset();
  moment.data.picture = DataPicture::Flow;
  moment.selection.by_instruction = false;
  if (exists && !has_finding) {
    moment.selection.lane = thread.thread % width;
    moment.selection.followed_block = thread.block;
  }
  return moment;
}

}  // namespace warpwalk
