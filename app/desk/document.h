// The user's side of a run: the source and launch as edited, what is unsaved, and the files being watched.
#pragma once

#include <map>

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
  std::vector<LaunchField> fields;

  // Null until something has loaded. It may be newer than the run on screen, or not run at all.
  [[nodiscard]] const Setup* setup() const { return setup_ ? &*setup_ : nullptr; }
  void expect_new() { fresh_ = true; }  // The next run to load replaces all edits.
  // Follows the player, and reruns once typing has paused. Returns the seconds until it is next needed.
  std::optional<double> update(Player& player, double seconds);
  void rerun(Player& player, Setup setup, bool keep_place = true);
  void propose_afresh(Player& player, const std::string& kernel);
  [[nodiscard]] std::uint64_t edits() const { return edits_; }

  [[nodiscard]] bool source_unsaved() const { return setup_ && source.buffer.text() != saved_source_; }
  [[nodiscard]] bool unsaved() const { return source_unsaved() || launch_unsaved_; }
  // Empty where the source is part of a scene or is an example's.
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

  std::shared_ptr<const Loaded> loaded_;
  std::optional<Setup> setup_;
  bool fresh_ = true, relists_ = false, launch_unsaved_ = false;
  std::string saved_source_;
  std::map<std::string, std::int64_t> stamps_;
  std::uint64_t seen_versions_ = 0, edits_ = 0;
  std::optional<double> rerun_at_;
};

}  // namespace warpwalk
