// All that the window shows, with no trace of how it is drawn. Anyone may read it; only actions change it.
#pragma once

#include <functional>

#include "app/state/actions.h"
#include "app/state/document.h"
#include "app/state/recovery.h"
#include "app/state/talk_session.h"
#include "app/state/tutor.h"

namespace warpwalk {

std::string_view name_of(StepUnit unit);

// Each counts the times that a part of the state was set afresh, so that a panel can drop what it remembers.
struct Cues {
  std::uint64_t stage = 0;  // It jumps to its look, and does not travel there.
  std::uint64_t host = 0, comparison = 0;
  std::optional<double> host_microseconds;
};

class AppState {
 public:
  struct Options {
    std::function<void()> wake;  // See Worker.
    // Where settings, unsaved edits and progress in the course are kept. Empty ones keep nothing.
    std::string settings_file, recovery_folder, progress_file;
    bool opens_on_data = true;  // For a file of the user's own.
    // `asked_by` is Export or ExportTalk. It may throw InputError.
    std::function<void(Dialog asked_by, const std::string& file)> export_file;
    std::function<void(action::AskBrowser)> ask_browser;  // Only in a web page. It may throw InputError too.
    bool is_embedded = false;                             // In another page, with just the stage.
  };
  explicit AppState(Options options);

  void apply(const Action& action);  // An InputError becomes a notice.

  // For a program's first file: these ask about no edits, and throw InputError.
  // A scene, a source, a moment, a talk, a lesson, an example's name or a link. A source that cannot run
  // becomes the document's draft.
  void open(command::Open request);
  void open_lesson(const std::string& file, std::optional<std::size_t> step, const Limits& limits);
  void open_talk(const std::vector<std::string>& files, const Limits& limits);
  void open_home(const command::Open& example);  // The course, or on the first start the tour.

  // Before each picture. Returns the seconds until it is next needed.
  std::optional<double> tick(double seconds, bool still_shows_data = false);
  // Twice a second or so: stores what has changed here, and reloads what has changed on disk. Returns whether
  // there is something new to draw.
  bool poll();
  void close();  // Stores settings and progress, and removes the copies of unsaved edits.

  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] const Frame& frame() const { return player_.frame(); }
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Tutor& tutor() const { return tutor_; }
  [[nodiscard]] const TalkSession& talk() const { return talk_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Screen& screen() const { return screen_; }
  [[nodiscard]] Dialog dialog() const { return dialog_; }
  [[nodiscard]] const StageLook& look() const { return look_; }
  [[nodiscard]] const Cues& cues() const { return cues_; }
  [[nodiscard]] TimeWindow time_window() const { return time_window_; }
  [[nodiscard]] const Comparison& comparison() const { return comparison_; }
  [[nodiscard]] const std::optional<Presenting>& presenting() const { return presenting_; }
  [[nodiscard]] Beside beside() const { return beside_; }
  [[nodiscard]] bool shows_notes() const { return shows_notes_; }
  [[nodiscard]] const std::string& pointed_entry() const { return pointed_entry_; }  // By "Show me".
  [[nodiscard]] const std::optional<Notice>& notice() const { return notice_; }
  [[nodiscard]] const std::optional<ExportProgress>& exporting() const { return exporting_; }
  [[nodiscard]] const std::string& export_folder() const { return export_folder_; }  // Of the last one.
  [[nodiscard]] bool is_in_browser() const { return options_.ask_browser != nullptr; }
  [[nodiscard]] bool is_embedded() const { return options_.is_embedded; }
  [[nodiscard]] bool is_quitting() const { return quitting_; }
  [[nodiscard]] const std::function<void()>& wake() const { return options_.wake; }

  template <class Kind>
  [[nodiscard]] bool shows() const {
    return std::holds_alternative<Kind>(screen_);
  }
  [[nodiscard]] bool is_editing() const { return presenting_ ? presenting_->editing : editing_; }
  // For long enough to notice.
  [[nodiscard]] bool is_kept_waiting() const { return player_.seconds_waiting() > 0.3; }
  // Edits that a window left behind without closing properly.
  [[nodiscard]] bool has_recovery() const {
    return recovery_.has_leftover() || talk_recovery_.has_leftover();
  }
  [[nodiscard]] Vocabulary vocabulary() const;
  [[nodiscard]] const std::string& chosen_preset() const;  // Empty for the scene's own.
  // A step is a statement or an instruction as the stage shows the one or the other, and choosing either
  // switches it.
  [[nodiscard]] StepUnit step_unit() const;
  [[nodiscard]] std::vector<StepUnit> step_units() const;  // Those on offer.
  [[nodiscard]] Moment moment() const;
  [[nodiscard]] PackingList write_moment(const std::string& file) const;  // Throws InputError.

 private:
  // These lead the user from moment to moment, and so are parts of the state themselves.
  friend class Tutor;
  friend class TalkSession;
  struct Reducer;  // What each action does.

  enum class Journey : std::uint8_t { Jump, Travel };
  struct AtStake {
    bool edits = true, talk = false;
  };

  void show(const Moment& moment, Journey journey = Journey::Jump);
  void show_look_of(const Moment& moment, Journey journey);
  void jump_to(View view);
  void reset_zoom();
  void show_screen(Screen screen);
  void rerun_with(const std::function<void(Setup&)>& change);
  void choose_step_unit(StepUnit unit);
  void show_me(const std::string& entry);
  void cancel();
  // These show a notice for a few seconds.
  void say(std::string text) { notice_ = Notice{std::move(text)}; }
  void warn(std::string text) { notice_ = Notice{.text = std::move(text), .is_error = true}; }
  void attempt(const std::function<void()>& work);  // Warns of the InputError that it may throw.

  // Runs `work` now if nothing at stake is unsaved, and otherwise once that has been saved or discarded.
  void after_asking(AtStake stake, std::function<void()> work);
  void proceed();  // To the next question, or to the work that waited.
  void close_dialog();
  void need_run();
  void open_files(const std::vector<std::string>& files);
  bool take_in(const std::string& file);  // False unless it holds progress or settings.
  void new_kernel(const std::string& text);
  void start_draft(Setup setup, std::vector<Diagnostic> errors = {});
  void follow_opening();
  void save();
  void use_chosen_file(const std::string& file);
  void save_source(const std::string& file);  // Of an untitled kernel.
  void save_moment(const std::string& file);
  void restore_recovery();
  void finish_restoring();
  [[nodiscard]] UnsavedEdits unsaved_edits() const;
  void keep_recovery();
  void store();
  bool follow_changed_files();

  Options options_;
  Player player_;
  Document document_;
  Tutor tutor_;
  TalkSession talk_;
  Settings settings_, stored_settings_;
  Limits limits_;

  Screen screen_;
  Dialog dialog_ = Dialog::None;
  StageLook look_;
  Cues cues_;
  TimeWindow time_window_;
  Comparison comparison_;
  std::optional<Presenting> presenting_;
  Beside beside_;
  StepUnit step_unit_ = StepUnit::Statement;
  bool editing_ = false, shows_notes_ = false, quitting_ = false, animates_ = true;
  bool has_compared_ = false;
  std::string pointed_entry_, export_folder_;
  std::optional<ExportProgress> exporting_;
  std::optional<Notice> notice_;

  Recovery recovery_, talk_recovery_;
  std::shared_ptr<const Loaded> announced_;  // The last run that was looked over for a notice.
  AtStake at_stake_{false, false};
  std::function<void()> waiting_work_;
  std::optional<Action> postponed_;        // It met NotYet.
  std::optional<command::Open> opening_;   // Until it has loaded, or failed to.
  bool cancelled_first_ = false;           // The first file of all, so that there is no run to go back to.
  std::optional<UnsavedEdits> restoring_;  // Until their last good run has loaded, or failed to.
};

}  // namespace warpwalk
