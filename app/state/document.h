// The user's side of a run: the source and launch as edited, what is unsaved, and the files being watched.
#pragma once

#include "app/state/file_watch.h"
#include "app/state/launch_field.h"
#include "core/session/player.h"

namespace warpwalk {

class Document {
 public:
  // What another program has changed. A conflict is a change to something with unsaved edits here.
  enum class Change : std::uint8_t { None, Source, Scene, Conflict };

  TextBuffer source;
  TextBuffer origin;  // What PTX was compiled from, if that is known. It is only shown.
  std::vector<LaunchField> fields;

  // Null until something has loaded or been drafted. It may be newer than the run on screen, or not run at
  // all.
  [[nodiscard]] const Setup* setup() const { return setup_ ? &*setup_ : nullptr; }
  void expect_new() { expects_new_ = true; }  // The next run to load replaces all edits.
  // Follows the player, and reruns once typing has paused. Returns the seconds until it is next needed.
  std::optional<double> update(Player& player, double seconds);
  // Runs the editor's text in this setup, at the same cycle.
  void rerun(Player& player, Setup setup) { load(player, std::move(setup), Resume::InPlace); }
  void retype(const std::string& text);  // Replaces the source in a way that Ctrl+Z undoes.
  void propose_afresh(Player& player, const std::string& kernel);  // A launch, from its signature.
  [[nodiscard]] std::uint64_t edit_count() const { return edit_count_; }

  [[nodiscard]] std::string name() const;                    // Of the source, without its folder.
  [[nodiscard]] int line_of(const Diagnostic& error) const;  // 0 if it is not at a line of the source.
  [[nodiscard]] std::string describe(const Diagnostic& error) const;  // "Line 3: expected `;`"

  // Whether the player's errors and warnings are about the text as it is now.
  [[nodiscard]] bool is_compiled() const {
    return !awaits_run_ && setup_->scene.code.value_or(saved_source_) == source.text();
  }

  // A draft has never run, so the player's frame, if there is one, is of something else. It starts unsaved.
  void start_draft(Setup setup, std::vector<Diagnostic> errors);
  [[nodiscard]] bool is_draft() const { return is_draft_; }
  [[nodiscard]] std::uint64_t draft_count() const { return draft_count_; }  // Started so far.
  [[nodiscard]] const std::vector<Diagnostic>& draft_errors() const { return draft_errors_; }
  // A new kernel with a proposed launch. As a draft, its language is guessed until one is chosen.
  [[nodiscard]] bool is_untitled() const;
  void choose_language(Player& player, Language language);

  [[nodiscard]] bool source_unsaved() const { return setup_ && source.text() != saved_source_; }
  [[nodiscard]] bool unsaved() const { return source_unsaved() || launch_unsaved_; }
  // Empty where the source is new, part of a scene or a moment, or an example's.
  [[nodiscard]] std::string source_file() const;
  [[nodiscard]] bool source_changed_elsewhere() const;  // Since it was last read or saved here.
  // These throw InputError.
  void save_source();
  void save_scene(const std::string& file);
  void mark_saved();
  void mark_unsaved() { launch_unsaved_ = true; }

  Change changed_on_disk();            // Since this was last asked.
  void reload_source(Player& player);  // Throws InputError.

 private:
  enum class Resume : std::uint8_t { InPlace, AtStart };

  void load(Player& player, Setup setup, Resume resume);
  void adopt(const std::shared_ptr<const Loaded>& loaded);
  void apply_edits(Player& player);
  void follow_failure(Player& player);
  [[nodiscard]] std::uint64_t versions() const;
  [[nodiscard]] bool has_source_file() const { return !setup_->scene.source.empty() && setup_->name.empty(); }

  std::optional<Setup> setup_;
  std::shared_ptr<const Loaded> loaded_;              // The last run that was adopted.
  bool expects_new_ = true, relists_fields_ = false;  // What to do with the next.
  bool awaits_run_ = false;                           // An edit has been sent, and may yet fail.

  std::string source_path_;  // As errors name it.
  std::string saved_source_;
  std::string source_on_disk_;  // As it was last seen. Saving the text inside a scene does not change it.
  bool launch_unsaved_ = false;
  FileWatch watch_;

  std::uint64_t seen_versions_ = 0, edit_count_ = 0;
  std::optional<double> rerun_at_;

  bool is_draft_ = false, guesses_language_ = false;
  std::uint64_t draft_count_ = 0;
  std::vector<Diagnostic> draft_errors_;
};

}  // namespace warpwalk
