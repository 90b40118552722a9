#include "app/state/app_state.h"

#include <utility>

#include "app/state/error_text.h"
#include "core/glossary/glossary.h"
#include "core/preset/load.h"
#include "core/stepping/whereabouts.h"

namespace warpwalk {

std::string_view name_of(StepUnit unit) {
  constexpr std::array<std::string_view, 6> kNames{"instruction", "source line", "memory access",
                                                   "barrier",     "block",       "cycle"};
  return unit < StepUnit::Instruction
             ? "statement"
             : kNames[static_cast<int>(unit) - static_cast<int>(StepUnit::Instruction)];
}

AppState::AppState(Options options)
    : options_(std::move(options)),
      player_(options_.wake),
      tutor_(*this, options_.wake, options_.progress_file),
      talk_(*this),
      recovery_(options_.recovery_folder, kMomentEnding),
      talk_recovery_(options_.recovery_folder, kTalkEnding) {
  std::string trouble = std::exchange(tutor_.progress_file.trouble, {});
  if (!options_.settings_file.empty())
    stored_settings_ = settings_ = load_settings(options_.settings_file, trouble);
  if (!trouble.empty()) warn(trouble);
}

Vocabulary AppState::vocabulary() const {
  return frame().loaded ? vocabulary_for(frame().preset(), settings_.terms)
                        : settings_.terms.value_or(Vocabulary::Nvidia);
}

const std::string& AppState::chosen_preset() const {
  return tutor_.active() ? tutor_.chosen_preset() : document_.setup()->preset;
}

StepUnit AppState::step_unit() const {
  if (step_unit_ != StepUnit::Statement) return step_unit_;
  return frame().loaded && frame().shows_statements() ? StepUnit::Statement : StepUnit::Instruction;
}

std::vector<StepUnit> AppState::step_units() const {
  using enum StepUnit;
  std::vector<StepUnit> units{Statement, Instruction, Line, Access, Barrier, Block, Cycles};
  if (!has_statements(frame().plan())) units.erase(units.begin());
  return units;
}

void AppState::choose_step_unit(StepUnit unit) {
  step_unit_ = unit <= StepUnit::Instruction ? StepUnit::Statement : unit;
  if (unit > StepUnit::Instruction || !has_statements(frame().plan())) return;
  Selection selection = frame().selection;
  selection.by_instruction = unit == StepUnit::Instruction;
  player_.send(command::Select{selection});
}

Moment AppState::moment() const {
  Moment moment = moment_of(frame(), look_.view);
  moment.data = look_.data;
  moment.camera = {look_.camera.zoom, look_.camera.centre.x, look_.camera.centre.y};
  if (shows<screen::Compare>()) moment.comparison = comparison_;
  return moment;
}

void AppState::show(const Moment& moment, Journey journey) {
  opening_.reset();
  document_.expect_new();
  for (Command& command : commands_for(moment)) player_.send(std::move(command));
  show_look_of(moment, journey);
}

void AppState::show_look_of(const Moment& moment, Journey journey) {
  const auto [zoom, x, y] = moment.camera;
  look_ = {
      moment.view, {static_cast<float>(zoom), {static_cast<float>(x), static_cast<float>(y)}}, moment.data};
  if (journey == Journey::Jump || !animates_) ++cues_.stage;
  time_window_ = {};
  if (!moment.comparison) return;
  comparison_ = *moment.comparison;
  has_compared_ = true;
  ++cues_.comparison;
  screen_ = screen::Compare{};
}

void AppState::jump_to(View view) {
  look_.view = view;
  look_.camera = {};
  ++cues_.stage;
}

void AppState::reset_zoom() {
  look_.camera = {};
  time_window_ = {};
}

void AppState::show_screen(Screen screen) {
  screen_ = std::move(screen);
  if (!shows<screen::Compare>() || std::exchange(has_compared_, true)) return;
  for (const char* id : {"g80", "gt200", "c2050", "h100"})
    comparison_.gpus.push_back(std::make_shared<const Preset>(load_preset(id)));
}

void AppState::rerun_with(const std::function<void(Setup&)>& change) {
  Setup setup = *document_.setup();
  change(setup);
  document_.rerun(player_, std::move(setup));
}

void AppState::show_me(const std::string& entry) {
  pointed_entry_.clear();
  if (entry.empty()) return;
  after_asking({}, [this, entry] {
    const Sighting& sighting = *glossary().find(entry)->show;
    const StepUnit unit = sighting.step == "line"      ? StepUnit::Line
                          : sighting.step == "barrier" ? StepUnit::Barrier
                                                       : StepUnit::Access;
    screen_ = screen::Run{};
    open({.file = sighting.example, .preset = sighting.preset});
    for (std::uint32_t step = 0; step < sighting.steps; ++step)
      player_.send(command::Step{Direction::Forward, unit});
    jump_to(static_cast<View>(std::ranges::find(kViewKeys, sighting.view) - kViewKeys.begin()));
    pointed_entry_ = entry;
  });
}

void AppState::cancel() {
  if (player_.state().loading) say("Compiling was cancelled.");
  if (document_.setup() != nullptr) opening_.reset();
  cancelled_first_ = document_.setup() == nullptr;
  player_.cancel();
}

void AppState::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    warn(error_text(error.diagnostics().front()));
  }
}

std::optional<double> AppState::tick(double seconds, bool still_shows_data) {
  constexpr double kNoticeSeconds = 4, kWarningSeconds = 9;
  if (notice_ && !notice_->until)
    notice_->until = seconds + (notice_->is_error ? kWarningSeconds : kNoticeSeconds);
  if (notice_ && seconds >= *notice_->until) notice_.reset();
  if (const std::optional<Action> action = std::exchange(postponed_, {})) apply(*action);
  const bool has_data_beside = beside_.data && (presenting_ || talk_.active());
  player_.follow_data(look_.view == View::Data || still_shows_data || has_data_beside);
  player_.tick(seconds);
  if (player_.state().settled && (opening_ || cancelled_first_)) follow_opening();

  const bool was_draft = document_.is_draft();
  const std::uint64_t version = document_.source.version();
  const auto wait = document_.update(player_, seconds);
  if (std::exchange(announced_, frame().loaded) != frame().loaded && announced_ &&
      !announced_->setup.scene.cut_short.empty())
    warn(cut_short_sentence(announced_->setup.scene));
  if (tutor_.update() || talk_.update()) return 0;
  if (was_draft && !document_.is_draft()) {
    editing_ = version == document_.source.version();  // Or else another file has taken its place.
    if (editing_) say("It compiles. Esc leaves the editor, and then Space plays.");
  }
  if (!restoring_ || !player_.state().settled) return wait;
  finish_restoring();
  return 0;
}

}  // namespace warpwalk
