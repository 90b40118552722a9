// The user's side of a run: the source and launch as edited, what is unsaved, and the files being watched.
#pragma once

#include "app/desk/file_watch.h"
#include "core/session/player.h"
#include "render/ui/code_pane.h"

namespace warpwalk {

// One line of the launch, edited as it would be written in a scene.
struct LaunchField {
  enum class Kind : std::uint8_t { Grid, Block, SharedBytes, Seed, Argument, Variable };
  Kind kind;
  std::string name;
  std::string applied;  // The text that `setup` reflects.
  CodePane pane;
  std::string error;
};

class Document {
 public:
  enum class Change : std::uint8_t { None, Source, Scene, Conflict };

  CodePane source;
  CodePane origin;  // What PTX was compiled from, if that is known. It is only shown.
  std::vector<LaunchField> fields;

  // Null until something has loaded or been drafted. It may be newer than the run on screen, or not run at
  // all.
  [[nodiscard]] const Setup* setup() const { return setup_ ? &*setup_ : nullptr; }
  void expect_new() { fresh_ = true; }  // The next run to load replaces all edits.
  // Follows the player, and reruns once typing has paused. Returns the seconds until it is next needed.
  std::optional<double> update(Player& player, double seconds);
  void rerun(Player& player, Setup setup, bool keep_place = true);
  void propose_afresh(Player& player, const std::string& kernel);
  [[nodiscard]] std::uint64_t edits() const { return edits_; }

  [[nodiscard]] std::string name() const;                    // Of the source, without its folder.
  [[nodiscard]] int line_of(const Diagnostic& error) const;  // 0 if it is not at a line of the source.

  // A draft has never run, so the player's frame, if there is one, is of something else.
  void start_draft(Setup setup, std::vector<Diagnostic> errors, bool is_saved);
  [[nodiscard]] bool is_draft() const { return draft_; }
  [[nodiscard]] std::uint64_t drafts() const { return drafts_; }  // Started so far.
  [[nodiscard]] const std::vector<Diagnostic>& draft_errors() const { return draft_errors_; }
  // A new kernel with a proposed launch. As a draft, its language is guessed until one is chosen.
  [[nodiscard]] bool is_untitled() const;
  void choose_language(Player& player, Language language);

  [[nodiscard]] bool source_unsaved() const { return setup_ && source.buffer.text() != saved_source_; }
  [[nodiscard]] bool unsaved() const { return source_unsaved() || launch_unsaved_; }
  // Empty where the source is new, part of a scene or a moment, or an example's.
  [[nodiscard]] std::string source_file() const;
  // These throw InputError.
  void save_source();
  void save_scene(const std::string& file);
  void mark_saved();
  void mark_unsaved() { launch_unsaved_ = true; }

  // What another program has changed since this was last asked.
  Change changed_on_disk();
  void reload_source(Player& player);

 private:
  void adopt(const std::shared_ptr<const Loaded>& loaded);
  void list_fields();
  void apply_edits(Player& player);
  void follow_failure(Player& player);

  std::shared_ptr<const Loaded> loaded_;
  std::optional<Setup> setup_;
  bool fresh_ = true, relists_ = false, launch_unsaved_ = false;
  bool draft_ = false, guesses_language_ = false, awaits_run_ = false;
  std::uint64_t drafts_ = 0;
  std::vector<Diagnostic> draft_errors_;
  std::string source_path_;  // As errors name it.
  std::string saved_source_;
  FileWatch watch_;
  std::uint64_t seen_versions_ = 0, edits_ = 0;
  std::optional<double> rerun_at_;
};

}  // namespace warpwalk
