#include "app/state/talk_session.h"

#include <fmt/core.h>

#include "app/state/app_state.h"
#include "core/base/os.h"
#include "core/talk/talk_file.h"
#include "render/canvas/photo.h"

namespace warpwalk {
namespace {

void check_pictures(const std::vector<TalkStep>& steps, const std::string& file) {
  for (const TalkStep& step : steps)
    if (step.picture) check_photo(*step.picture, {file});
}

}  // namespace

void TalkSession::apply(const talk_action::Any& action) {
  using namespace talk_action;
  const bool needs_no_steps = std::holds_alternative<Add>(action) || std::holds_alternative<Undo>(action) ||
                              std::holds_alternative<Redo>(action);
  if (!active() && !needs_no_steps) return;
  if (!std::holds_alternative<Rewrite>(action)) is_rewriting_ = false;
  const auto add = [&](Add asked) {
    add_steps({with_screen({.question = asked.as_question ? std::optional(TalkQuestion{}) : std::nullopt})});
    if (asked.as_question) state_.dialog_ = Dialog::TalkStep;
  };
  const auto remove = [&](Delete) {
    Talk talk = talk_;
    talk.steps.erase(talk.steps.begin() + static_cast<std::ptrdiff_t>(current_));
    change(std::move(talk), current_);
    go_to(current_);
  };
  const auto replace = [&](Replace) {
    rewrite(with_screen(step()));
    is_rewriting_ = false;
    on_script_ = true;
  };
  std::visit(
      Overloads{add, remove, replace, [&](const Rewrite& asked) { rewrite(asked.step); },
                [&](Move asked) { move(asked.from, asked.to); }, [&](Undo) { restore(undo_, redo_); },
                [&](Redo) { restore(redo_, undo_); }, [&](GoTo asked) { go_to(asked.step); },
                [&](Advance) { advance(); },
                [&](Retreat) { go_to(current_ - (current_ > 0 && on_script_ ? 1 : 0)); },
                [&](Return) { go_back(); }, [&](Save) { save(); },
                [&](Close) { state_.after_asking({.edits = false, .talk = true}, [this] { close(); }); }},
      action);
}

void TalkSession::open(Talk talk, std::string file, Saved saved) {
  check_pictures(talk.steps, file);
  close();
  talk_ = std::move(talk);
  if (saved == Saved::Yes) saved_ = talk_;
  file_ = std::move(file);
  show_step();
}

void TalkSession::close() {
  talk_ = saved_ = {};
  file_.clear();
  undo_.clear();
  redo_.clear();
  strayed_to_.reset();
  current_ = 0;
  revealed_ = false;
  ++edit_count_;
  leave_script();
}

void TalkSession::save() {
  if (file_.empty()) {
    state_.dialog_ = Dialog::SaveTalk;
    return;
  }
  save_as(file_);
  state_.say(fmt::format("Saved `{}`.", file_));
  state_.proceed();
}

void TalkSession::save_as(const std::string& file) {
  os::write_atomically(file, to_yaml(talk_, Kernels::Compiled, state_.limits_));
  file_ = file;
  saved_ = talk_;
}

bool TalkSession::holds_edits() const {
  const Document& document = state_.document_;
  if (!active() || document.setup() == nullptr || document.is_draft()) return false;
  if (document.setup()->scene.file.ends_with(kInnerMoment)) return true;
  const auto has_source = [&](const TalkStep& each) {
    return each.moment && each.moment->setup.scene.code == document.source.text();
  };
  return document.source_file().empty() && std::ranges::any_of(talk_.steps, has_source);
}

void TalkSession::change(Talk talk, std::size_t current) {
  if (talk.steps.size() > Talk::kMostSteps)
    throw InputError({}, fmt::format("a talk may have {} steps", Talk::kMostSteps));
  undo_.push_back({std::exchange(talk_, std::move(talk)), current_});
  redo_.clear();
  current_ = std::min(current, std::max<std::size_t>(talk_.steps.size(), 1) - 1);
  ++edit_count_;
}

void TalkSession::restore(std::vector<Version>& from, std::vector<Version>& to) {
  if (from.empty()) return;
  to.push_back({std::exchange(talk_, std::move(from.back().talk)), current_});
  current_ = from.back().current;
  from.pop_back();
  ++edit_count_;
  go_to(current_);
}

TalkStep TalkSession::with_screen(TalkStep step) {
  if (!state_.shows<screen::Run>() && !state_.shows<screen::Compare>())
    throw InputError({}, "A step shows a run or a comparison, so go to one first.");
  PackingList list;
  step.moment = talk_moment(state_.moment(), *state_.frame().loaded, list);
  step.picture.reset();
  step.beside = state_.beside_;
  if (!list.outside.empty() || !list.too_large.empty()) state_.warn(list.text());
  shown_run_ = step.moment->run;
  shown_loaded_ = state_.frame().loaded;
  return step;
}

void TalkSession::add_steps(const std::vector<TalkStep>& steps) {
  check_pictures(steps, "");
  Talk talk = talk_;
  const std::size_t at = active() ? current_ + 1 : 0;
  talk.steps.insert(talk.steps.begin() + static_cast<std::ptrdiff_t>(at), steps.begin(), steps.end());
  change(std::move(talk), at);
  revealed_ = false;
  on_script_ = true;
  if (step().picture) go_to(at);
  if (state_.presenting_) state_.say(fmt::format("Added as step {}.", at + 1));
}

void TalkSession::rewrite(TalkStep step) {
  Talk talk = talk_;
  talk.steps[current_] = std::move(step);
  change(std::move(talk), current_);
  if (std::exchange(is_rewriting_, true)) undo_.pop_back();
  state_.beside_ = talk_.steps[current_].beside;
}

void TalkSession::move(std::size_t from, std::size_t to) {
  if (from == to || std::max(from, to) >= talk_.steps.size()) return;
  Talk talk = talk_;
  const auto at = [&](std::size_t index) { return talk.steps.begin() + static_cast<std::ptrdiff_t>(index); };
  from < to ? std::rotate(at(from), at(from + 1), at(to + 1)) : std::rotate(at(to), at(from), at(from + 1));
  const bool was_current = from == current_;
  change(std::move(talk), to);
  if (!was_current) go_to(to);
}

void TalkSession::begin_presenting() {
  if (on_script_) go_to(current_);
}

void TalkSession::leave_script() {
  on_script_ = false;
  phase_ = Phase::AtRest;
}

void TalkSession::go_to(std::size_t step) {
  if (step >= talk_.steps.size()) return;
  const auto go = [this, step] {
    if (!on_script_ && state_.frame().loaded && !state_.document_.is_draft()) strayed_to_ = state_.moment();
    current_ = step;
    revealed_ = false;
    show_step();
  };
  const TalkStep& next = talk_.steps[step];
  const bool keeps_run =
      !next.moment || (next.moment->run == shown_run_ && shown_loaded_.lock() == state_.frame().loaded);
  if (keeps_run || holds_edits()) return go();
  on_script_ = false;
  state_.after_asking({}, go);
}

void TalkSession::advance() {
  if (!is_asking()) return go_to(current_ + 1);
  revealed_ = true;
  show_step();
}

void TalkSession::go_back() {
  if (!on_script_ || !strayed_to_) return go_to(current_);
  leave_script();
  state_.screen_ = screen::Run{};
  state_.show(*std::exchange(strayed_to_, {}));
}

void TalkSession::show_step() {
  constexpr std::uint64_t kMostTravelledWork = 500'000;  // Warp instructions.
  state_.tutor_.leave();
  state_.player_.pause();
  state_.screen_ = screen::Run{};
  state_.editing_ = false;
  if (state_.presenting_) state_.presenting_->editing = state_.presenting_->blank = false;
  on_script_ = true;
  phase_ = Phase::AtRest;
  if (!step().moment) return;

  state_.beside_ = step().beside;
  Moment moment = *step().moment;
  if (step().plays_from && state_.animates_) moment.cycle = std::min(*step().plays_from, moment.cycle);
  const Frame& frame = state_.frame();
  const bool is_same_run = step().moment->run == shown_run_ && frame.loaded &&
                           shown_loaded_.lock() == frame.loaded && state_.player_.state().settled &&
                           state_.document_.source.text() == frame.loaded->source.text &&
                           !state_.document_.is_draft();
  phase_ = Phase::Loading;
  if (!is_same_run) return state_.show(moment);

  state_.show_look_of(moment, AppState::Journey::Travel);
  state_.player_.send(command::SetStops{moment.stops});
  const bool travels = state_.animates_ && !step().plays_from && moment.cycle > frame.now &&
                       frame.survey->complete &&
                       frame.survey->counters[Counter::WarpInstructions] < kMostTravelledWork;
  if (!travels) state_.player_.send(command::Seek{moment.cycle});
  state_.player_.send(command::Select{moment.selection});
}

void TalkSession::play_to_moment(double seconds) {
  constexpr double kSlowest = 4;
  const Cycle goal = step().moment->cycle;
  state_.player_.play_until(goal,
                            std::max(kSlowest, static_cast<double>(goal - state_.frame().now) / seconds));
  phase_ = Phase::Playing;
}

bool TalkSession::update() {
  constexpr double kStretchSeconds = 6, kTravelSeconds = 1;
  Player& player = state_.player_;
  if (phase_ == Phase::AtRest || !player.state().settled || player.playing()) return false;
  const Frame& frame = state_.frame();
  if (std::exchange(phase_, Phase::AtRest) == Phase::Playing) {
    // A breakpoint may have stopped it short, and playing loses a place among the statements of one cycle.
    player.send(command::Seek{step().moment->cycle});
    player.send(command::Select{step().moment->selection});
  } else if (frame.errors.empty()) {
    shown_run_ = step().moment->run;
    shown_loaded_ = frame.loaded;
    player.hold_at(static_cast<double>(frame.now));
    if (frame.now < step().moment->cycle && !frame.ended() && !is_asking())
      play_to_moment(step().plays_from ? kStretchSeconds : kTravelSeconds);
  } else {
    on_script_ = false;  // The last good run stays, and the step's words are not about that.
  }
  return true;
}

}  // namespace warpwalk
