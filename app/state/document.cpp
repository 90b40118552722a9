#include "app/state/document.h"

#include <fmt/core.h>

#include <utility>

#include "app/state/catalogue.h"
#include "app/state/draft.h"
#include "app/state/error_text.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/moment/unpacked_folders.h"
#include "core/scene/scene_writer.h"

namespace warpwalk {

void Document::adopt(const std::shared_ptr<const Loaded>& loaded) {
  loaded_ = loaded;
  // What was still loading when a draft began is no run of it.
  if (is_draft_ && !expects_new_ && setup_->scene.code != loaded->source.text) return;
  relists_fields_ |= std::exchange(is_draft_, false);
  source_path_ = loaded->source.file;
  origin.reset(loaded->origin ? loaded->origin->text : "");
  for (const std::string& file : loaded->files)
    if (file != source_path_ || loaded->setup.name.empty()) watch_.add({file});
  if (expects_new_) {
    watch_.keep_only(loaded->files);
    source.reset(source_on_disk_ = saved_source_ = loaded->source.text);
    launch_unsaved_ = false;
    rerun_at_.reset();
  }
  if (expects_new_ || relists_fields_) {
    setup_ = loaded->setup;
    fields = launch_fields(*setup_);
  }
  setup_->build = loaded->setup.build;  // Going to a finding switches it.
  expects_new_ = relists_fields_ = false;
}

void Document::start_draft(Setup setup, std::vector<Diagnostic> errors) {
  source.reset(source_on_disk_ = *setup.scene.code);
  source_path_ = source_of(setup.scene).file;
  watch_ = {};
  if (setup.name.empty()) {
    watch_.add({setup.scene.file, source_path_});
    for (const Diagnostic& error : errors) watch_.add({error.place.file});
  }
  setup_ = std::move(setup);
  fields.clear();
  seen_versions_ = versions();
  saved_source_.clear();
  draft_errors_ = std::move(errors);
  is_draft_ = guesses_language_ = true;
  expects_new_ = relists_fields_ = launch_unsaved_ = awaits_run_ = false;
  rerun_at_.reset();
  ++draft_count_;
  ++edit_count_;
}

bool Document::is_untitled() const {
  return setup_ && !setup_->name.empty() && (setup_->proposes || setup_->scene.proposed) && !launch_unsaved_;
}

void Document::choose_language(Player& player, Language language) {
  guesses_language_ = false;
  set_language(*setup_, language);
  apply_edits(player);
}

std::string Document::name() const {
  if (!setup_->name.empty()) return setup_->name;
  return file_name_of(setup_->scene.source.empty() ? setup_->scene.file : source_path_);
}

int Document::line_of(const Diagnostic& error) const {
  return error.place.file == source_path_ ? error.place.line : 0;
}

std::string Document::describe(const Diagnostic& error) const {
  return line_of(error) > 0 ? fmt::format("Line {}: {}", error.place.line, error.cause)
                            : brief_error_text(error);
}

// A launch that was only proposed follows the signature, once an edit has left it behind.
void Document::follow_failure(Player& player) {
  const std::vector<Diagnostic>& errors = player.frame().errors;
  if (is_draft_) draft_errors_ = errors;
  if (is_draft_ || errors.empty()) return;
  const bool is_only_proposed = setup_->scene.proposed && !launch_unsaved_;
  const bool edit_broke_launch = line_of(errors.front()) == 0 && setup_->scene.code != loaded_->source.text;
  if (!is_only_proposed || !edit_broke_launch) return;
  propose_afresh(player, setup_->scene.kernel);
  awaits_run_ = false;
}

// Any edit changes the sum.
std::uint64_t Document::versions() const {
  std::uint64_t sum = source.version();
  for (const LaunchField& field : fields) sum += field.text.version();
  return sum;
}

std::optional<double> Document::update(Player& player, double seconds) {
  constexpr double kTypingPause = 0.2;
  if (setup_ && versions() != seen_versions_) {
    rerun_at_ = seconds + kTypingPause;
    ++edit_count_;
  }
  const Frame& frame = player.frame();
  if (frame.loaded != loaded_ && frame.loaded && !player.state().loading) adopt(frame.loaded);
  // A file that failed to open leaves the last good one in place, edits and all.
  if (player.state().settled && setup_) expects_new_ = false;
  if (player.state().settled && std::exchange(awaits_run_, false)) follow_failure(player);
  seen_versions_ = versions();
  if (!rerun_at_) return std::nullopt;
  if (seconds < *rerun_at_) return *rerun_at_ - seconds;
  rerun_at_.reset();
  apply_edits(player);
  return std::nullopt;
}

void Document::apply_edits(Player& player) {
  if (is_draft_ && trim(source.text()).empty()) return draft_errors_.clear();
  if (is_draft_ && is_untitled()) {
    if (const auto language = guess_language(source.text()); language && guesses_language_)
      set_language(*setup_, *language);
    source_path_ = setup_->scene.source;
  }
  Setup setup = *setup_;
  for (LaunchField& field : fields)
    if (field.apply_to(setup) && field.kind != LaunchField::Kind::Seed) launch_unsaved_ = true;
  rerun(player, std::move(setup));
}

void Document::load(Player& player, Setup setup, Resume resume) {
  setup.scene.code = source.text();
  player.send(command::Load{std::make_shared<const Setup>(setup), resume == Resume::InPlace && !is_draft_});
  awaits_run_ = true;
  setup.proposes &= is_draft_;
  setup_ = std::move(setup);
}

void Document::retype(const std::string& text) {
  source.apply(edit::Replace{{{{0, source.text().size()}, text}}});
  source.apply(edit::Select{});
}

void Document::propose_afresh(Player& player, const std::string& kernel) {
  Setup setup = *setup_;
  setup.scene.kernel = kernel;
  setup.scene.expect = {};
  setup.proposes = relists_fields_ = true;
  load(player, std::move(setup), Resume::AtStart);
}

std::string Document::source_file() const {
  return has_source_file() && !is_bundled(source_path_) ? source_path_ : "";
}

bool Document::source_changed_elsewhere() const try {
  return read_text_file(source_file(), setup_->limits) != source_on_disk_;
} catch (const InputError&) {
  std::error_code ignored;
  return std::filesystem::exists(source_file(), ignored);
}

void Document::save_source() {
  os::write_atomically(source_file(), source.text());
  source_on_disk_ = saved_source_ = source.text();
  watch_.accept(source_file());
}

void Document::save_scene(const std::string& file) {
  Scene scene = setup_->scene;
  if (!setup_->preset.empty()) scene.preset = setup_->preset;
  scene.code = source_unsaved() || source_file().empty() ? std::optional(source.text()) : std::nullopt;
  const std::string text = to_yaml(scene, file);
  keep_unpacked_folders(text);
  os::write_atomically(file, text);
  mark_saved();
}

void Document::mark_saved() {
  saved_source_ = source.text();
  launch_unsaved_ = false;
}

Document::Change Document::changed_on_disk() {
  Change change = Change::None;
  for (const std::string& file : watch_.changed()) {
    const bool is_scene = file == setup_->scene.file && file != source_path_;
    const bool clashes = is_scene ? unsaved() : file == source_path_ && source_unsaved();
    change = std::max(change, clashes ? Change::Conflict : is_scene ? Change::Scene : Change::Source);
  }
  return change;
}

void Document::reload_source(Player& player) {
  if (!source_unsaved() && has_source_file()) {
    source_on_disk_ = saved_source_ = read_text_file(source_path_, setup_->limits);
    const std::uint64_t before = versions();
    source.reset(saved_source_);
    seen_versions_ += versions() - before;  // This is no edit of the user's.
  }
  // A launch that was only proposed follows the kernel's signature.
  Setup setup = *setup_;
  setup.proposes = relists_fields_ = (setup.proposes || setup.scene.proposed) && !launch_unsaved_;
  rerun(player, std::move(setup));
}

}  // namespace warpwalk
