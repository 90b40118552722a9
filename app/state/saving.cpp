// How the window's work reaches the disk, and outlasts a crash.
#include <fmt/core.h>

#include "app/state/app_state.h"
#include "core/base/os.h"
#include "core/talk/talk_file.h"

namespace warpwalk {
namespace {

// Another file, or the same one afresh, with this setup's choices.
command::Open reopening(const std::string& file, const Setup& setup) {
  return {.file = file,
          .preset = setup.preset,
          .build = setup.build,
          .seed = setup.seed,
          .limits = setup.limits,
          .keep_place = true,
          .flags = setup.flags};
}

}  // namespace

void AppState::after_asking(AtStake stake, std::function<void()> work) {
  at_stake_ = stake;
  waiting_work_ = std::move(work);
  proceed();
}

void AppState::proceed() {
  dialog_ = Dialog::None;
  if (std::exchange(at_stake_.edits, false) && document_.unsaved())
    dialog_ = Dialog::Unsaved;
  else if (std::exchange(at_stake_.talk, false) && talk_.unsaved())
    dialog_ = Dialog::UnsavedTalk;
  else if (const auto work = std::exchange(waiting_work_, {}))
    work();
}

void AppState::close_dialog() {
  dialog_ = Dialog::None;
  at_stake_ = {false, false};
  waiting_work_ = {};
}

void AppState::save() {
  if (dialog_ == Dialog::None && tutor_.active() && tutor_.at_task()) {
    dialog_ = Dialog::SaveSource;
    return;
  }
  if (dialog_ == Dialog::None && talk_.active() && (!document_.unsaved() || talk_.holds_edits()))
    return talk_.save();
  if (document_.source_unsaved() && !document_.source_file().empty()) {
    if (document_.source_changed_elsewhere() &&
        std::exchange(dialog_, Dialog::Overwrite) != Dialog::Overwrite)
      return;
    document_.save_source();
    say(fmt::format("Saved `{}`.", document_.source_file()));
  }
  if (document_.unsaved())
    dialog_ = document_.is_untitled() ? Dialog::SaveSource : Dialog::SaveScene;
  else
    proceed();
}

// A failure leaves the dialog open.
void AppState::use_chosen_file(const std::string& file) {
  if (dialog_ == Dialog::Open) return open_files({file});
  if (dialog_ == Dialog::SaveMoment) return save_moment(file);
  if (dialog_ == Dialog::AddPicture) {
    talk_.add_steps({picture_step(file)});
  } else if (dialog_ == Dialog::Export || dialog_ == Dialog::ExportTalk) {
    export_folder_ = std::filesystem::absolute(file).parent_path();
    if (options_.export_file) options_.export_file(std::exchange(dialog_, Dialog::None), file);
  } else {
    if (dialog_ == Dialog::SaveSource) save_source(file);
    if (dialog_ == Dialog::SaveScene) document_.save_scene(file);
    if (dialog_ == Dialog::SaveTalk) talk_.save_as(file);
    settings_.remember(file);
    say(fmt::format("Saved `{}`.", file));
  }
  proceed();
}

void AppState::save_source(const std::string& file) {
  os::write_atomically(file, document_.source.text());
  if (tutor_.active()) return;  // It is a copy to hand in, and the lesson goes on.
  document_.mark_saved();
  command::Open request = reopening(file, *document_.setup());
  request.keep_place = !document_.is_draft();
  open(request);
}

PackingList AppState::write_moment(const std::string& file) const {
  const PackedMoment packed = pack_moment(moment(), *frame().loaded);
  os::write_atomically(file, packed.text);
  return packed.list;
}

void AppState::save_moment(const std::string& file) {
  const PackingList list = write_moment(file);
  settings_.remember(file);
  const std::string saved = fmt::format("Saved this moment as `{}`. {}", file, list.text());
  list.outside.empty() && list.too_large.empty() ? say(saved) : warn(saved);
  close_dialog();
}

// A talk comes first. Edits that are left too are then still on offer.
void AppState::restore_recovery() {
  after_asking({.talk = talk_recovery_.has_leftover()}, [this] {
    if (talk_recovery_.has_leftover())
      return talk_.open(talk_recovery_.adopt_talk(limits_), "", TalkSession::Saved::No);
    UnsavedEdits edits = recovery_.adopt_leftover(limits_);
    tutor_.leave();
    talk_.leave_script();
    screen_ = screen::Run{};
    if (edits.source) {
      show(edits.moment);
      restoring_ = std::move(edits);
      return;
    }
    Setup& setup = edits.moment.setup;
    setup.proposes = setup.scene.args.empty() && setup.scene.steps.empty();
    start_draft(std::move(setup));
    document_.rerun(player_, *document_.setup());
  });
}

void AppState::finish_restoring() {
  UnsavedEdits edits = *std::exchange(restoring_, {});
  if (frame().errors.empty()) {
    document_.source.reset(*edits.source);
    document_.mark_unsaved();
    return;
  }
  // A header has gone, say. The document is still the one from before, and saving would write over its file.
  edits.moment.setup.scene.code = edits.source;
  start_draft(std::move(edits.moment.setup));
  document_.rerun(player_, *document_.setup());
}

UnsavedEdits AppState::unsaved_edits() const {
  if (!document_.is_draft()) {
    UnsavedEdits edits{moment(), document_.source.text()};
    edits.moment.comparison.reset();
    return edits;
  }
  Setup setup = *document_.setup();
  setup.name = document_.name();
  setup.scene.code = document_.source.text();
  return {{std::move(setup)}};
}

void AppState::keep_recovery() {
  if (!talk_.unsaved())
    talk_recovery_.remove_copy();
  else if (talk_recovery_.needs_copy(talk_.edit_count()))
    talk_recovery_.keep_text([&] { return to_yaml(talk_.talk(), Kernels::SourceOnly); }, talk_.edit_count());
  if (restoring_) return;
  if (!document_.unsaved())
    recovery_.remove_copy();
  else if (recovery_.needs_copy(document_.edit_count()) && player_.state().settled)
    recovery_.keep_copy(unsaved_edits(), document_.edit_count());
}

// One file that cannot be written must not hold up the others.
void AppState::store() {
  attempt([&] { keep_recovery(); });
  if (const Settings before = std::exchange(stored_settings_, settings_);
      !options_.settings_file.empty() && before != settings_)
    attempt([&] { store_settings(options_.settings_file, before, settings_); });
  tutor_.progress_file.store();
  if (std::string& trouble = tutor_.progress_file.trouble; !trouble.empty()) warn(std::exchange(trouble, {}));
}

bool AppState::follow_changed_files() {
  using enum Document::Change;
  const Document::Change change = document_.changed_on_disk();
  if (change == Conflict) warn("The file has changed in another program. Your edits here are kept.");
  if (change == Source) attempt([&] { document_.reload_source(player_); });
  if (change == Scene) attempt([&] { open(reopening(document_.setup()->scene.file, *document_.setup())); });
  return change != None;
}

bool AppState::poll() {
  if (document_.setup() == nullptr) return false;
  store();
  const bool reloaded = tutor_.active() ? tutor_.reload_if_changed() : follow_changed_files();
  return reloaded || (notice_ && !notice_->until);
}

void AppState::close() {
  tutor_.leave();
  talk_.close();
  document_.mark_saved();
  store();
}

}  // namespace warpwalk
