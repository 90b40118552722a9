// All that the window shows and can do, with no trace of how it is drawn. Panels, keys and tests act on it.
#pragma once

#include <functional>

#include "app/desk/document.h"
#include "app/desk/settings.h"
#include "app/desk/tutor.h"
#include "core/moment/moment.h"
#include "render/stage/stage.h"

namespace warpwalk {

enum class Dialog : std::uint8_t {
  None,
  Keys,
  Open,
  SaveSource,
  SaveScene,
  SaveMoment,
  Export,
  Unsaved,
  Buffer
};

// The stretch of the run that the timeline shows; a span of 0 is all of it.
struct TimeWindow {
  double from = 0, span = 0;
};

inline constexpr const char* kCourseScreen = "course";

// In the order of StepUnit.
inline constexpr std::array<std::string_view, 6> kStepUnitNames{"cycle",         "instruction", "source line",
                                                                "memory access", "barrier",     "block"};

class Desk {
 public:
  struct Options {
    std::function<void()> wake;  // See Worker.
    // Where settings, unsaved edits and progress in the course are kept. Empty ones keep nothing.
    std::string settings_file, recovery_folder, progress_file;
  };
  explicit Desk(Options options = {});

  Player player;
  Document document;
  Tutor tutor;  // While it is active, its lesson takes the place of the panels.
  StageState stage;
  Settings settings;
  StepUnit step_unit = StepUnit::Instruction;
  TimeWindow time_window;
  bool editing = false, presenting = false, quitting = false;
  bool prefers_values = false;  // To the code, where the window has room for only one.
  std::string screen;           // The key of the Screen that covers the workbench, if one does.
  std::string topic;            // For that screen to take: a glossary entry's id, say.
  std::string spotlight;        // The glossary entry that "Show me" is pointing at.
  Dialog dialog = Dialog::None;
  std::string export_file;  // Set by the dialog, for the window to act on.
  // Long work of the window's own, which keeps this up to date.
  struct Job {
    std::string title;
    float progress = 0;
    bool cancelled = false;
  };
  std::optional<Job> job;

  [[nodiscard]] const Frame& frame() const { return player.frame(); }
  [[nodiscard]] const std::function<void()>& wake() const { return options_.wake; }
  [[nodiscard]] Vocabulary vocabulary() const;
  void send(Command command) { player.send(std::move(command)); }
  void step(Direction direction) { send(command::Step{direction, step_unit}); }
  void toggle_playing(Direction direction = Direction::Forward);
  void toggle_breakpoint(int line);
  void toggle_watchpoint(const Cell& cell);
  void set_preset(const std::string& id);
  void toggle_build();
  void cancel();  // A compile, a long jump or the work in the background.

  // A scene, a source, a moment, a lesson or an example's name. It does not ask about unsaved edits. A source
  // that cannot run becomes the document's draft.
  void open(command::Open request);
  void open(const std::string& file);             // Asks first, and keeps the limits in force.
  void new_kernel(const std::string& text = {});  // Asks first.
  void open_lesson(const std::string& file, std::optional<std::size_t> step, const Limits& limits);
  void show(const Moment& moment);
  [[nodiscard]] Moment moment() const;
  void save();
  void save_source(const std::string& file);  // Of an untitled kernel.
  void save_scene(const std::string& file);
  void save_moment(const std::string& file);
  // Throws InputError. Returns a remark on what the file could not hold, or nothing.
  [[nodiscard]] std::string write_moment(const std::string& file) const;
  // Runs `action` now if nothing is unsaved, and otherwise once the user has agreed.
  void after_asking(std::function<void()> action);
  void go_on_unasked();
  void close_dialog();

  // Edits that a window left behind without closing properly.
  [[nodiscard]] bool has_recovery() const { return !recovered_file_.empty(); }
  void resolve_recovery(bool restore);

  // A message that shows for a few seconds.
  void say(std::string message, bool is_error = false);
  // Runs `action`, and says what was wrong if it throws InputError. Returns whether it went well.
  bool attempt(const std::function<void()>& action);
  struct Message {
    std::string text;
    bool is_error = false;
    double until = 0;
  } message;

  // Before each picture. Returns the seconds until it is next needed.
  std::optional<double> tick(double seconds);
  // Twice a second or so: reloads changed files and stores settings. Returns whether anything happened.
  bool poll();
  void close();  // Stores the settings and removes the copy of unsaved edits.

 private:
  void keep_recovery();
  void start_draft(Setup setup, std::vector<Diagnostic> errors, bool is_saved);
  void follow_opening();

  Options options_;
  Settings stored_settings_;
  Limits limits_;
  std::function<void()> pending_;
  std::optional<command::Open> opening_;
  std::string own_recovery_file_, recovered_file_;
  std::uint64_t recovered_edits_ = 0;
  bool has_own_recovery_ = false, restoring_ = false, cancelled_first_ = false;
  double seconds_ = 0;
};

}  // namespace warpwalk
