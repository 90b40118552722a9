#include "app/desk/desk.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "app/desk/catalogue.h"
#include "app/desk/draft.h"
#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"
#include "core/preset/load.h"
#include "core/scene/scene_writer.h"
#include "render/gl/offscreen.h"

namespace warpwalk {
namespace {

// Unsaved edits are kept as a moment of the last good run, with the editor's text in a file beside it.
// A draft has had no run, and is a moment alone.
void forget_recovery(const std::string& file) {
  std::error_code ignored;
  std::filesystem::remove(file, ignored);
  std::filesystem::remove(file + ".source", ignored);
}

}  // namespace

Desk::Desk(Options options)
    : player(options.wake), tutor(*this, options.wake, options.progress_file), options_(std::move(options)) {
  if (!tutor.progress_file.trouble.empty()) say(tutor.progress_file.trouble, true);
  std::string trouble;
  if (!options_.settings_file.empty())
    stored_settings_ = settings = load_settings(options_.settings_file, trouble);
  if (!trouble.empty()) say(trouble, true);
  if (options_.recovery_folder.empty()) return;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(options_.recovery_folder, ignored))
    if (entry.path().extension() == kMomentEnding)
      recovered_file_ = std::max(recovered_file_, entry.path().string());
  own_recovery_file_ =
      fmt::format("{}/{}{}", options_.recovery_folder,
                  std::chrono::system_clock::now().time_since_epoch().count(), kMomentEnding);
}

Vocabulary Desk::vocabulary() const {
  return frame().loaded ? vocabulary_for(frame().preset(), settings.terms)
                        : settings.terms.value_or(Vocabulary::Nvidia);
}

void Desk::toggle_playing(Direction direction) {
  if (player.playing())
    player.pause();
  else
    player.play(direction);
}

void Desk::toggle_breakpoint(int line) {
  Stops stops = frame().stops;
  if (stops.lines.erase(line) == 0 && line > 0) stops.lines.insert(line);
  send(command::SetStops{stops});
}

void Desk::toggle_watchpoint(const Cell& cell) {
  Stops stops = frame().stops;
  if (std::erase(stops.cells, cell) == 0) stops.cells.push_back(cell);
  send(command::SetStops{stops});
}

void Desk::set_preset(const std::string& id) {
  if (tutor.active()) return tutor.set_preset(id);
  Setup setup = *document.setup();
  setup.preset = id;
  setup.custom_preset.reset();
  stage.camera = {};
  time_window = {};
  document.rerun(player, std::move(setup));
}

void Desk::toggle_build() {
  Setup setup = *document.setup();
  setup.build = frame().loaded->setup.build == Build::Written ? Build::Optimised : Build::Written;
  document.rerun(player, std::move(setup));
}

void Desk::cancel() {
  if (player.state().loading) say("Compiling was cancelled.");
  if (document.setup() != nullptr) opening_.reset();
  cancelled_first_ = document.setup() == nullptr;
  player.cancel();
}

void Desk::start_draft(Setup setup, std::vector<Diagnostic> errors, bool is_saved) {
  tutor.leave();
  player.cancel();
  opening_.reset();
  document.start_draft(std::move(setup), std::move(errors), is_saved);
  screen.clear();
  presenting = false;
  editing = true;
  stage.camera = {};
  time_window = {};
}

void Desk::new_kernel(const std::string& text) {
  after_asking([this, text] {
    const Setup* before = document.setup();
    start_draft(untitled_draft(text, before != nullptr ? before->preset : "", limits_), {}, false);
    if (!text.empty()) document.rerun(player, *document.setup());
  });
}

void Desk::follow_opening() {
  const std::optional<command::Open> request = std::exchange(opening_, {});
  const bool cancelled = std::exchange(cancelled_first_, false) && !frame().loaded;
  if ((frame().errors.empty() && !cancelled) || (!screen.empty() && frame().loaded)) return;
  if (auto draft = request ? draft_of(*request, frame().errors) : std::nullopt)
    start_draft(*std::move(draft), frame().errors, true);
  else if (cancelled)
    new_kernel();
  else if (document.is_draft())
    attempt([&] { throw InputError(frame().errors); });
}

void Desk::open_lesson(const std::string& file, std::optional<std::size_t> step, const Limits& limits) {
  tutor.open(file, step, limits_ = limits);
  // The window needs a run to draw, even if the lesson's first step has a mistake or is refused.
  if (document.setup() == nullptr || document.is_draft()) {
    document.expect_new();
    send(command::Open{.file = examples().front().file, .limits = limits});
  }
  screen.clear();
  editing = false;
  if (!is_bundled(file)) settings.remember(file);
}

void Desk::open(command::Open request) {
  if (const auto lesson = lesson_file_for(request.file)) {
    if (!request.preset.empty()) {
      load_preset(request.preset, request.limits);  // A wrong name is refused here, not at every step.
      tutor.set_preset(request.preset);
    }
    return open_lesson(*lesson, {}, request.limits);
  }
  tutor.leave();
  limits_ = request.limits;
  request.file = file_or_example(request.file);
  if (ending_of(request.file) == kMomentEnding) {
    Moment saved = load_moment(request.file, request.limits);
    if (!request.preset.empty()) saved.setup.preset = request.preset;
    show(saved);
  } else {
    if (!request.keep_place) stage.camera = {};
    if (!request.keep_place) time_window = {};
    document.expect_new();
    send(request);
    opening_.reset();
    if (!request.keep_place || document.is_draft()) opening_ = request;
  }
  std::error_code ignored;
  if (!is_bundled(request.file) && std::filesystem::exists(request.file, ignored))
    settings.remember(request.file);
}

void Desk::open(const std::string& file) {
  after_asking([this, file] {
    screen.clear();
    attempt([&] { open({.file = file, .limits = limits_}); });
  });
}

void Desk::show(const Moment& moment) {
  opening_.reset();
  document.expect_new();
  for (Command& command : commands_for(moment)) send(std::move(command));
  stage.jump_to(moment.view);
  stage.camera = {static_cast<float>(moment.camera[0]),
                  {static_cast<float>(moment.camera[1]), static_cast<float>(moment.camera[2])}};
  time_window = {};
}

Moment Desk::moment() const {
  Moment moment = moment_of(frame(), stage.view);
  moment.camera = {stage.camera.zoom, stage.camera.centre.x, stage.camera.centre.y};
  return moment;
}

void Desk::save() {
  if (document.source_unsaved() && !document.source_file().empty()) {
    if (!attempt([&] { document.save_source(); })) return;
    say(fmt::format("Saved `{}`.", document.source_file()));
  }
  if (document.unsaved())
    dialog = document.is_untitled() ? Dialog::SaveSource : Dialog::SaveScene;
  else
    go_on_unasked();
}

void Desk::save_source(const std::string& file) {
  if (!attempt([&] { os::write_atomically(file, document.source.buffer.text()); })) return;
  document.mark_saved();
  const Setup setup = *document.setup();
  open({file, setup.preset, "", setup.build, setup.seed, limits_, !document.is_draft()});
  say(fmt::format("Saved `{}`.", file));
  go_on_unasked();
}

void Desk::save_scene(const std::string& file) {
  if (!attempt([&] { document.save_scene(file); })) return;
  settings.remember(file);
  say(fmt::format("Saved `{}`.", file));
  go_on_unasked();
}

std::string Desk::write_moment(const std::string& file) const {
  const PackedMoment packed = pack_moment(moment(), *frame().loaded);
  os::write_atomically(file, packed.text);
  return packed.left_out.empty()
             ? ""
             : fmt::format("A moment cannot hold all that data, so this one still needs {}.",
                           list_of(packed.left_out, "and"));
}

void Desk::save_moment(const std::string& file) {
  std::string remark;
  if (!attempt([&] { remark = write_moment(file); })) return;
  settings.remember(file);
  say(fmt::format("Saved this moment as `{}`. {}", file, remark), !remark.empty());
  close_dialog();
}

void Desk::after_asking(std::function<void()> action) {
  pending_ = std::move(action);
  if (document.unsaved())
    dialog = Dialog::Unsaved;
  else
    go_on_unasked();
}

void Desk::go_on_unasked() {
  dialog = Dialog::None;
  if (const auto action = std::exchange(pending_, {})) action();
}

void Desk::close_dialog() {
  dialog = Dialog::None;
  pending_ = {};
}

void Desk::resolve_recovery(bool restore) {
  const std::string file = std::exchange(recovered_file_, {});
  if (!restore) return forget_recovery(file);
  after_asking([this, file] {
    attempt([&] {
      Moment saved = load_moment(file, limits_);
      tutor.leave();
      std::error_code ignored;
      restoring_ = std::filesystem::exists(file + ".source", ignored);
      if (restoring_) {
        show(saved);
      } else {
        saved.setup.proposes = saved.setup.scene.args.empty() && saved.setup.scene.steps.empty();
        start_draft(std::move(saved.setup), {}, false);
        document.rerun(player, *document.setup());
      }
      own_recovery_file_ = file;
      has_own_recovery_ = true;
    });
  });
}

void Desk::say(std::string text, bool is_error) {
  message = {std::move(text), is_error, seconds_ + (is_error ? 9 : 4)};
}

bool Desk::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    const Diagnostic& first = error.diagnostics().front();
    const std::string line = first.place.line > 0 ? fmt::format(":{}", first.place.line) : "";
    say(first.place.file.empty() ? first.cause
                                 : fmt::format("`{}{}`: {}", first.place.file, line, first.cause),
        true);
    return false;
  }
}

std::optional<double> Desk::tick(double seconds) {
  seconds_ = seconds;
  player.tick(seconds);
  if (player.state().settled && (opening_ || cancelled_first_)) follow_opening();
  const bool was_draft = document.is_draft();
  const std::uint64_t version = document.source.buffer.version();
  const auto wait = document.update(player, seconds);
  if (tutor.update()) return 0;
  if (was_draft && !document.is_draft()) {
    editing = version == document.source.buffer.version();  // Or else another file has taken its place.
    if (editing) say("It compiles. Esc leaves the editor, and then Space plays.");
  }
  if (restoring_ && player.state().settled && document.setup() != nullptr) {
    restoring_ = false;
    attempt([&] { document.source.buffer.reset(read_text_file(own_recovery_file_ + ".source")); });
    document.mark_unsaved();
    return 0;
  }
  return wait;
}

void Desk::keep_recovery() {
  if (own_recovery_file_.empty() || restoring_) return;
  if (document.unsaved() && (recovered_edits_ != document.edits() || !has_own_recovery_) &&
      player.state().settled) {
    recovered_edits_ = document.edits();
    has_own_recovery_ = true;
    Moment kept = document.is_draft() ? Moment{*document.setup()} : moment();
    if (document.is_draft()) {
      kept.setup.name = document.name();
      kept.setup.scene.code = document.source.buffer.text();
      std::error_code ignored;
      std::filesystem::remove(own_recovery_file_ + ".source", ignored);
    } else {
      os::write_atomically(own_recovery_file_ + ".source", document.source.buffer.text());
    }
    os::write_atomically(own_recovery_file_, to_yaml(kept, own_recovery_file_));
  } else if (!document.unsaved() && std::exchange(has_own_recovery_, false)) {
    forget_recovery(own_recovery_file_);
  }
}

bool Desk::poll() {
  if (document.setup() == nullptr) return false;
  Document::Change change = Document::Change::None;
  bool reloaded = false;
  const bool fine = attempt([&] {
    keep_recovery();
    if (!options_.settings_file.empty() && std::exchange(stored_settings_, settings) != settings)
      os::write_atomically(options_.settings_file, to_yaml(settings));
    reloaded = tutor.poll();
    if (tutor.active()) return;
    change = document.changed_on_disk();
    const Setup& setup = *document.setup();
    if (change == Document::Change::Conflict)
      say("The file has changed in another program. Your edits here are kept.", true);
    if (change == Document::Change::Source) document.reload_source(player);
    if (change == Document::Change::Scene)
      open({setup.scene.file, setup.preset, "", setup.build, setup.seed, setup.limits, true});
  });
  return !fine || reloaded || change != Document::Change::None;
}

void Desk::close() {
  if (document.setup() == nullptr) return;
  tutor.leave();
  document.mark_saved();
  poll();
}

}  // namespace warpwalk
