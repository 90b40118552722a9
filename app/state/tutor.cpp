#include "app/state/tutor.h"

#include <filesystem>
#include <random>
#include <utility>

#include "app/state/app_state.h"
#include "app/state/catalogue.h"

namespace warpwalk {
namespace {

// Whatever goes wrong on the background thread becomes a message.
template <class Work>
std::vector<Diagnostic> errors_of(Work work) {
  try {
    work();
    return {};
  } catch (const InputError& error) {
    return error.diagnostics();
  } catch (const std::bad_alloc&) {
    return {{{}, "this computer has too little memory for the run"}};
  }
}

struct Composed {
  std::optional<Page> page;
  std::vector<Diagnostic> errors, preset_errors;
};

// A step may need what the chosen GPU lacks: atomics, say. It then runs on the default one.
Composed compose_on_some_gpu(LessonRuns& lesson_runs, std::size_t step, Variant variant) {
  Composed composed;
  const auto try_variant = [&] {
    return errors_of([&] { composed.page = compose_page(lesson_runs, step, variant); });
  };
  composed.errors = try_variant();
  if (composed.page || variant.preset.empty()) return composed;
  variant.preset.clear();
  if (try_variant().empty()) std::swap(composed.errors, composed.preset_errors);
  return composed;
}

}  // namespace

std::string progress_key(const Lesson& lesson) {
  std::error_code ignored;
  return is_bundled(lesson.file)
             ? lesson.id
             : std::filesystem::absolute(lesson.file, ignored).lexically_normal().string();
}

void Tutor::open(const std::string& file, std::optional<std::size_t> step, const Limits& limits) {
  auto lesson = load_lesson(file, limits);
  leave();
  limits_ = limits;
  watch_ = {};
  use_lesson(std::move(lesson));
  progress_file.catch_up();
  progress_file.progress.last = key_ = progress_key(*lesson_);
  go_to(step.value_or(record().step));
}

void Tutor::apply(const lesson_action::Any& action) {
  using namespace lesson_action;
  if (!active() && !std::holds_alternative<ChooseGpu>(action)) return;
  const auto check = [&](Check) {
    if (at_task()) check_task();
  };
  const auto retreat = [&](Retreat) {
    if (step_ > 0) go_to(step_ - 1);
  };
  std::visit(
      Overloads{check, retreat, [&](GoTo asked) { go_to(asked.step); }, [&](Advance) { advance(); },
                [&](const Turn& asked) { turn(asked.knob, asked.value); },
                [&](Answer asked) { answer(asked.choice); }, [&](Replay) { show_moment(Arrival::Playing); },
                [&](const ChooseGpu& asked) { set_preset(asked.preset); },
                [&](Restart) { state_.document_.retype(page_->listings.front().code); },
                [&](ShowHint) { ++task.hints_shown; }, [&](StepThrough) { step_through(); },
                [&](ShowSolution asked) { task.shows_solution = asked.shown; }},
      action);
}

void Tutor::use_lesson(std::shared_ptr<const Lesson> lesson) {
  page_.reset();
  lesson_ = std::move(lesson);
  lesson_runs_ = std::make_shared<LessonRuns>(lesson_, limits_);
  watch_.add(lesson_->files);
}

void Tutor::leave() {
  follow_edits();
  background_.cancel();
  lesson_.reset();
  lesson_runs_.reset();
  page_.reset();
  errors_.clear();
  preset_errors_.clear();
  task = {};
  composing_ = arriving_ = false;
}

void Tutor::go_to(std::size_t step) {
  follow_edits();
  record().step = step_ = std::min(step, lesson_->steps.size() - 1);
  record().steps_seen = std::max(record().steps_seen, step_ + 1);
  variant_ = variant_for(*lesson_, step_, preset_);
  for (const auto& [knob, value] : record().task_settings)
    if (lesson_->is_task(step_) && std::ranges::count(lesson_->steps[step_].knobs, knob) > 0)
      variant_.settings[knob] = value;
  enters_step_ = true;
  stage_is_asked_for = false;
  compose();
}

void Tutor::advance() {
  const bool is_current = page_ && page_->step == step_ && !enters_step_;
  if (is_current && is_asking()) return answer({});
  if (is_current && at_task() && state_.presenting_ && !std::exchange(task.shows_solution, true)) return;
  if (step_ + 1 < lesson_->steps.size()) return go_to(step_ + 1);
  state_.presenting_.reset();
  state_.editing_ = false;
  state_.screen_ = screen::Course{};
}

void Tutor::turn(const std::string& knob, const std::string& value) {
  variant_.settings[knob] = value;
  if (at_task()) {
    follow_edits();
    record().task_settings[knob] = value;
    task = {.shows_solution = task.shows_solution, .hints_shown = task.hints_shown};
  }
  compose();
}

void Tutor::set_preset(const std::string& id) {
  preset_ = id;
  if (!active()) return;
  variant_.preset = variant_for(*lesson_, step_, id).preset;
  const bool names_own =
      page_ && page_->moment && (variant_.preset.empty() || !page_->moment->setup.scene.preset.empty());
  if (names_own && !id.empty())
    state_.say("This step names its own GPU. The steps that do not will use your choice.");
  compose();
}

void Tutor::compose() {
  composing_ = true;
  task.marking = false;
  background_.start(
      [this, lesson_runs = lesson_runs_, step = step_, variant = variant_]() -> BackgroundJob::Finish {
        return [this, composed = compose_on_some_gpu(*lesson_runs, step, variant)] {
          composing_ = false;
          errors_ = composed.errors;
          preset_errors_ = composed.preset_errors;
          for (const Diagnostic& error : errors_) watch_.add({error.place.file});
          if (composed.page)
            adopt(*composed.page);
          else if (enters_step_)
            page_.reset();
          if (!page_) state_.editing_ = false;
          if (task.marking && at_task()) check_task();
        };
      });
}

void Tutor::adopt(Page page) {
  follow_edits();
  page_ = std::move(page);
  watch_.add(page_->files);
  const bool is_new_step = std::exchange(enters_step_, false);
  if (is_new_step) {
    task = {};
    revealed_ = revealed_to_class_ = false;
    state_.editing_ = at_task() && !state_.presenting_;
  }
  choice_ =
      state_.presenting_ ? std::nullopt : recorded_choice();  // In a lecture every question is new again.
  revealed_ |= choice_.has_value();
  show_moment(is_new_step ? Arrival::Playing : Arrival::Still);
}

std::optional<std::size_t> Tutor::recorded_choice() {
  const auto answered = record().answers.find(lesson_->steps[page_->step].title.text);
  if (!page_->question || answered == record().answers.end()) return std::nullopt;
  const std::vector<PageQuestion::Choice>& choices = page_->question->choices;
  for (std::size_t i = 0; i < choices.size(); ++i)
    if (plain_text(choices[i].label) == answered->second) return i;
  return std::nullopt;
}

void Tutor::answer(std::optional<std::size_t> choice) {
  choice_ = choice;
  revealed_ = true;
  revealed_to_class_ = state_.presenting_.has_value();
  if (choice && !state_.presenting_)
    record().answers[lesson_->steps[page_->step].title.text] =
        plain_text(page_->question->choices[*choice].label);
  show_moment(Arrival::Playing);
}

void Tutor::begin_lecture() {
  task.shows_solution = false;
  if (revealed_ && !revealed_to_class_) go_to(step_);
}

void Tutor::show_moment(Arrival arrival) {
  if (!page_ || !page_->moment) return;
  Moment moment = *page_->moment;
  plays_on_arrival_ = arrival == Arrival::Playing && state_.animates_ && page_->plays_from && !is_asking();
  if (plays_on_arrival_ || (page_->plays_from && is_asking())) moment.cycle = *page_->plays_from;
  if (is_asking() && moment.view == View::Data)
    moment.selection.cell.reset();  // Its sources may be the answer.
  state_.show(moment, AppState::Journey::Travel);
  arriving_ = true;
}

void Tutor::arrive() {
  constexpr double kPlayingSeconds = 5, kSlowest = 4;
  arriving_ = false;
  state_.player_.hold_at(static_cast<double>(state_.frame().now));
  if (at_task() && record().code && !task.steps_through) {  // A failure's moment brings the code itself.
    state_.document_.source.reset(*record().code);
    state_.document_.mark_saved();
  }
  state_.cues_.host_microseconds = page_->host_microseconds;
  ++state_.cues_.host;
  if (!plays_on_arrival_) return;
  const auto cycles = static_cast<double>(page_->moment->cycle) - static_cast<double>(*page_->plays_from);
  state_.player_.play_until(page_->moment->cycle, std::max(kSlowest, cycles / kPlayingSeconds));
}

// The progress file keeps the learner's code, so the state need never ask about it.
void Tutor::follow_edits() {
  if (!at_task() || arriving_ || !page_->moment || !state_.document_.source_unsaved()) return;
  record().code = state_.document_.source.text();
  state_.document_.mark_saved();
  task.is_outdated = true;
}

void Tutor::check_task() {
  task.marking = true;
  if (composing_) return;  // A new job would cancel the page, so this is called again when that is done.
  follow_edits();
  Variant attempt = variant_;
  attempt.code = record().code;
  const std::uint32_t seed = std::random_device()() | 1U;  // Never 0, which keeps the scene's own data.
  background_.start([this, lesson_runs = lesson_runs_, attempt, seed]() -> BackgroundJob::Finish {
    TaskMark mark;
    std::optional<Moment> moment;
    const auto mark_it = [&] {
      mark = mark_task(*lesson_runs, attempt, seed);
      if (mark.failure) moment = moment_of(*mark.failure);
    };
    for (const Diagnostic& error : errors_of(mark_it)) mark.verdicts.push_back({false, to_string(error)});
    return [this, mark, moment, code = attempt.code] {
      task.marking = false;
      task.mark = mark;
      task.failure_moment = moment;
      task.is_outdated = code != record().code;
      task.shows_solution |= mark.passed();
      record().passed |= mark.passed();
      if (task.steps_through) state_.editing_ = true;  // The run on screen is of an older check.
    };
  });
}

void Tutor::step_through() {
  follow_edits();
  if (!task.failure_moment || task.is_outdated) return;
  task.steps_through = arriving_ = true;
  task.shows_solution = state_.editing_ = false;
  state_.show(*task.failure_moment, AppState::Journey::Jump);
}

bool Tutor::update() {
  if (state_.editing_ && page_ && !at_task()) leave();  // Editing a step's kernel is free exploration.
  if (!active()) return false;
  follow_edits();
  if (state_.editing_ && std::exchange(task.steps_through, false)) show_moment(Arrival::Still);
  if (background_.collect()) return true;
  if (!arriving_ || !state_.player_.state().settled) return false;
  arrive();
  return true;
}

bool Tutor::reload_if_changed() {
  if (watch_.changed().empty()) return false;
  try {
    auto lesson = load_lesson(lesson_->file, limits_);
    follow_edits();
    use_lesson(std::move(lesson));
    go_to(step_);
  } catch (const InputError& error) {
    errors_ = error.diagnostics();
  }
  return true;
}

}  // namespace warpwalk
