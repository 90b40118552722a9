// What each action does to the state.
#include "app/state/app_state.h"

namespace warpwalk {
namespace {

template <class... Kinds, class Variant>
bool is_any_of(const Variant& variant) {
  return (std::holds_alternative<Kinds>(variant) || ...);
}

// Pointing at things and zooming do not.
bool leaves_script(const Action& action, const StageLook& look) {
  using namespace action;
  if (const auto* command = std::get_if<Command>(&action))
    return !is_any_of<command::Select, command::SetStops>(*command);
  if (const auto* next = std::get_if<StageLook>(&action))
    return next->view != look.view || next->data.picture != look.data.picture;
  return is_any_of<Play, Pause, Step, ShowView, ShowScreen, SetEditing, EditSource, EditField, ProposeLaunch,
                   ChoosePreset, ChangePreset, ToggleBuild>(action);
}

}  // namespace

struct AppState::Reducer {
  AppState& state;
  Player& player = state.player_;
  Document& document = state.document_;

  void operator()(const Command& command) const { player.send(command); }
  void operator()(const StageLook& look) const { state.look_ = look; }
  void operator()(const TimeWindow& window) const { state.time_window_ = window; }
  void operator()(const Settings& settings) const { state.settings_ = settings; }
  void operator()(const Comparison& comparison) const { state.comparison_ = comparison; }
  void operator()(const Beside& beside) const { state.beside_ = beside; }
  void operator()(const Notice& notice) const { state.notice_ = notice; }
  void operator()(const lesson_action::Any& asked) const { state.tutor_.apply(asked); }
  void operator()(const talk_action::Any& asked) const { state.talk_.apply(asked); }

  void operator()(action::Play play) const { player.play(play.direction); }
  void operator()(action::Pause) const { player.pause(); }
  void operator()(action::Step step) const { player.send(command::Step{step.direction, state.step_unit()}); }
  void operator()(action::ChooseStepUnit choice) const { state.choose_step_unit(choice.unit); }
  void operator()(action::ChooseSpeed choice) const { player.set_speed(choice.speed); }
  void operator()(action::SkipIdle skip) const { player.skips_idle = skip.on; }
  void operator()(action::HoldAt hold) const { player.hold_at(hold.time); }
  void operator()(action::StopAnimating) const { state.animates_ = false; }
  void operator()(action::Cancel) const { state.cancel(); }

  void operator()(action::ShowView show) const {
    if (!show.travels) return state.jump_to(show.view);
    if (std::exchange(state.look_.view, show.view) != show.view) state.look_.camera = {};
    state.screen_ = screen::Run{};
    state.tutor_.stage_is_asked_for = true;
    if (state.tutor_.active() && state.tutor_.at_task())
      state.editing_ = state.tutor_.task.shows_solution = false;
  }
  void operator()(const action::ShowScreen& show) const { state.show_screen(show.screen); }
  void operator()(const action::ShowMe& show) const { state.show_me(show.entry); }
  void operator()(const action::Present& present) const {
    const bool begins =
        !std::exchange(state.presenting_, present.presenting) && present.presenting && present.afresh;
    if (begins && state.tutor_.active()) state.tutor_.begin_lecture();
    if (begins && state.talk_.active()) state.talk_.begin_presenting();
  }
  void operator()(action::ShowNotes notes) const { state.shows_notes_ = notes.shown; }
  void operator()(action::ShowDialog show) const {
    if (show.dialog == Dialog::None) state.close_dialog();
    state.dialog_ = show.dialog;
  }
  void operator()(const action::ReportExport& report) const { state.exporting_ = report.progress; }

  // A lesson has no editor on its slides.
  void operator()(action::SetEditing editing) const {
    if (state.tutor_.active()) state.presenting_.reset();
    (state.presenting_ ? state.presenting_->editing : state.editing_) = editing.on;
    if (editing.on) state.screen_ = screen::Run{};
  }
  void operator()(const action::EditSource& edit) const { document.source.apply(edit.change); }
  void operator()(const action::EditField& edit) const {
    document.fields.at(edit.field).text.apply(edit.change);
  }
  void operator()(const action::Retype& retype) const { document.retype(retype.text); }
  void operator()(action::ChooseLanguage choice) const { document.choose_language(player, choice.language); }
  void operator()(const action::ProposeLaunch& propose) const {
    document.propose_afresh(player, propose.kernel);
  }
  void operator()(action::Rerun) const { document.rerun(player, *document.setup()); }
  void operator()(const action::ChoosePreset& choice) const {
    if (state.tutor_.active()) return state.tutor_.set_preset(choice.preset);
    state.reset_zoom();
    state.rerun_with([&](Setup& setup) {
      setup.preset = choice.preset;
      setup.custom_preset.reset();
    });
  }
  void operator()(const action::ChangePreset& change) const {
    state.rerun_with([&](Setup& setup) { setup.custom_preset = change.changed; });
  }
  void operator()(action::ToggleBuild) const {
    const bool is_written = state.frame().loaded->setup.build == Build::Written;
    state.rerun_with([&](Setup& setup) { setup.build = is_written ? Build::Optimised : Build::Written; });
  }

  void operator()(const action::OpenFiles& open) const { state.open_files(open.files); }
  void operator()(const action::NewKernel& kernel) const { state.new_kernel(kernel.text); }
  void operator()(action::Save) const { state.save(); }
  void operator()(const action::ChooseFile& choice) const { state.use_chosen_file(choice.file); }
  void operator()(action::Discard) const { state.proceed(); }
  void operator()(action::Recover recover) const {
    if (recover.restores) return state.restore_recovery();
    for (Recovery* recovery : {&state.recovery_, &state.talk_recovery_})
      if (recovery->has_leftover()) recovery->discard_leftover();
  }
  void operator()(action::AskBrowser asked) const { state.options_.ask_browser(asked); }
  void operator()(action::Quit) const {
    state.after_asking({.edits = !state.talk_.holds_edits(), .talk = true},
                       [&quitting = state.quitting_] { quitting = true; });
  }
};

void AppState::apply(const Action& action) {
  if (leaves_script(action, look_)) talk_.leave_script();
  try {
    attempt([&] { std::visit(Reducer{*this}, action); });
  } catch (const NotYet&) {
    postponed_ = action;
  }
}

}  // namespace warpwalk
