#include "app/desk/document.h"

#include <fmt/core.h>

#include <utility>

#include "app/desk/catalogue.h"
#include "app/desk/draft.h"
#include "core/base/os.h"
#include "core/base/text_file.h"
#include "core/base/yaml.h"
#include "core/scene/argument_reader.h"
#include "core/scene/scene_writer.h"

namespace warpwalk {
namespace {

std::string dimensions_text(Dim3 size) {
  if (size.z > 1) return fmt::format("[{}, {}, {}]", size.x, size.y, size.z);
  return size.y > 1 ? fmt::format("[{}, {}]", size.x, size.y) : std::to_string(size.x);
}

Dim3 read_dimensions(const yaml::Node& node) {
  const std::vector<yaml::Node> sides = node.one_or_more();
  if (sides.empty() || sides.size() > 3) node.fail("must be a number, or up to three as in `[8, 8]`");
  const auto side = [&](std::size_t i) { return i < sides.size() ? sides[i].whole32(1) : 1; };
  return {side(0), side(1), side(2)};
}

void apply_field(const LaunchField& field, Setup& setup) {
  const yaml::Node node =
      yaml::parse(yaml::quote(field.name) + ": " + field.pane.buffer.text(), setup.scene.file)
          .entries()
          .front()
          .value;
  switch (field.kind) {
    case LaunchField::Kind::Grid:
      setup.scene.grid = read_dimensions(node);
      break;
    case LaunchField::Kind::Block:
      setup.scene.block = read_dimensions(node);
      break;
    case LaunchField::Kind::SharedBytes:
      setup.scene.shared_bytes = node.whole32();
      break;
    case LaunchField::Kind::Seed:
      setup.seed = node.whole();
      break;
    default:
      for (Argument& argument :
           field.kind == LaunchField::Kind::Argument ? setup.scene.args : setup.scene.variables)
        if (argument.name == field.name) argument = read_argument(field.name, node);
  }
}

}  // namespace

void Document::list_fields() {
  using Kind = LaunchField::Kind;
  fields.clear();
  const auto add = [&](Kind kind, const std::string& name, const std::string& text) {
    fields.emplace_back(LaunchField{kind, name, text}).pane.buffer.reset(text);
  };
  const Scene& scene = setup_->scene;
  if (scene.steps.empty()) {
    add(Kind::Grid, "grid", dimensions_text(scene.grid));
    add(Kind::Block, "block", dimensions_text(scene.block));
    for (const Argument& argument : scene.args) add(Kind::Argument, argument.name, to_yaml(argument));
    add(Kind::SharedBytes, "shared_bytes", std::to_string(scene.shared_bytes));
  }
  for (const Argument& variable : scene.variables) add(Kind::Variable, variable.name, to_yaml(variable));
  add(Kind::Seed, "seed", std::to_string(setup_->seed));
}

void Document::adopt(const std::shared_ptr<const Loaded>& loaded) {
  loaded_ = loaded;
  // What was still loading when a draft began is no run of it.
  if (draft_ && !fresh_ && setup_->scene.code != loaded->source.text) return;
  relists_ |= std::exchange(draft_, false);
  source_path_ = loaded->source.file;
  origin.buffer.reset(loaded->origin ? loaded->origin->text : "");
  for (const std::string& file : loaded->files)
    if (file != source_path_ || loaded->setup.name.empty()) watch_.add({file});
  if (fresh_) {
    watch_.keep_only(loaded->files);
    source.buffer.reset(saved_source_ = loaded->source.text);
    launch_unsaved_ = false;
    rerun_at_.reset();
  }
  if (fresh_ || relists_) {
    setup_ = loaded->setup;
    list_fields();
  }
  setup_->build = loaded->setup.build;  // Going to a finding switches it.
  fresh_ = relists_ = false;
}

void Document::start_draft(Setup setup, std::vector<Diagnostic> errors, bool is_saved) {
  const std::string text = *setup.scene.code;
  source_path_ = source_of(setup.scene).file;
  watch_ = {};
  for (const std::string& file : {setup.scene.file, source_path_})
    if (setup.name.empty()) watch_.accept(file);
  for (const Diagnostic& error : errors)
    if (setup.name.empty()) watch_.accept(error.place.file);
  setup_ = std::move(setup);
  fields.clear();
  source.buffer.reset(text);
  seen_versions_ = source.buffer.version();
  saved_source_ = is_saved ? text : "";
  draft_errors_ = std::move(errors);
  draft_ = guesses_language_ = true;
  fresh_ = relists_ = launch_unsaved_ = awaits_run_ = false;
  rerun_at_.reset();
  ++drafts_;
  ++edits_;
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
  return std::filesystem::path(setup_->scene.source.empty() ? setup_->scene.file : source_path_).filename();
}

int Document::line_of(const Diagnostic& error) const {
  return error.place.file == source_path_ ? error.place.line : 0;
}

// A launch that was only proposed follows the signature, once an edit has left it behind.
void Document::follow_failure(Player& player) {
  const std::vector<Diagnostic>& errors = player.frame().errors;
  if (draft_) draft_errors_ = errors;
  if (draft_ || errors.empty() || !setup_->scene.proposed || launch_unsaved_ || line_of(errors.front()) > 0 ||
      setup_->scene.code == loaded_->source.text)
    return;
  propose_afresh(player, setup_->scene.kernel);
  awaits_run_ = false;
}

std::optional<double> Document::update(Player& player, double seconds) {
  constexpr double kTypingPause = 0.25;
  const auto versions = [&] {
    std::uint64_t sum = source.buffer.version();
    for (const LaunchField& field : fields) sum += field.pane.buffer.version();
    return sum;
  };
  if (setup_ && versions() != seen_versions_) {
    rerun_at_ = seconds + kTypingPause;
    ++edits_;
  }
  const Frame& frame = player.frame();
  if (frame.loaded != loaded_ && frame.loaded && !player.state().loading) adopt(frame.loaded);
  // A file that failed to open leaves the last good one in place, edits and all.
  if (player.state().settled && setup_) fresh_ = false;
  if (player.state().settled && std::exchange(awaits_run_, false)) follow_failure(player);
  seen_versions_ = versions();
  if (!rerun_at_) return std::nullopt;
  if (seconds < *rerun_at_) return *rerun_at_ - seconds;
  rerun_at_.reset();
  apply_edits(player);
  return std::nullopt;
}

void Document::apply_edits(Player& player) {
  if (draft_ && source.buffer.text().find_first_not_of(" \t\n") == std::string::npos)
    return draft_errors_.clear();
  if (draft_ && is_untitled()) {
    if (const auto language = guess_language(source.buffer.text()); language && guesses_language_)
      set_language(*setup_, *language);
    source_path_ = setup_->scene.source;
  }
  Setup setup = *setup_;
  for (LaunchField& field : fields) {
    field.error.clear();
    if (field.pane.buffer.text() == field.applied) continue;
    try {
      apply_field(field, setup);
      field.applied = field.pane.buffer.text();
      launch_unsaved_ |= field.kind != LaunchField::Kind::Seed;
    } catch (const InputError& error) {
      field.error = error.diagnostics().front().cause;
    }
  }
  rerun(player, std::move(setup));
}

void Document::rerun(Player& player, Setup setup, bool keep_place) {
  setup.scene.code = source.buffer.text();
  player.send(command::Load{std::make_shared<const Setup>(setup), keep_place && !draft_});
  awaits_run_ = true;
  setup.proposes &= draft_;
  setup_ = std::move(setup);
}

void Document::propose_afresh(Player& player, const std::string& kernel) {
  Setup setup = *setup_;
  setup.scene.kernel = kernel;
  setup.scene.expect = {};
  setup.proposes = relists_ = true;
  rerun(player, std::move(setup), false);
}

std::string Document::source_file() const {
  return setup_->scene.source.empty() || !setup_->name.empty() || is_bundled(source_path_) ? ""
                                                                                           : source_path_;
}

void Document::save_source() {
  os::write_atomically(source_file(), source.buffer.text());
  saved_source_ = source.buffer.text();
  watch_.accept(source_file());
}

void Document::save_scene(const std::string& file) {
  Scene scene = setup_->scene;
  if (!setup_->preset.empty()) scene.preset = setup_->preset;
  scene.code = source_unsaved() || source_file().empty() ? std::optional(source.buffer.text()) : std::nullopt;
  os::write_atomically(file, to_yaml(scene, file));
  mark_saved();
}

void Document::mark_saved() {
  saved_source_ = source.buffer.text();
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
  if (!source_unsaved() && !setup_->scene.source.empty() && setup_->name.empty()) {
    saved_source_ = read_text_file(source_path_, setup_->limits);
    seen_versions_ -= source.buffer.version();
    source.buffer.reset(saved_source_);
    seen_versions_ += source.buffer.version();
  }
  // A launch that was only proposed follows the kernel's signature.
  Setup setup = *setup_;
  setup.proposes = relists_ = (setup.proposes || setup.scene.proposed) && !launch_unsaved_;
  rerun(player, std::move(setup));
}

}  // namespace warpwalk
