// The open talk: making its steps, with undo, and leading the window through them.
#pragma once

#include "app/state/actions.h"

namespace warpwalk {

class AppState;

class TalkSession {
 public:
  enum class Saved : std::uint8_t { No, Yes };
  explicit TalkSession(AppState& state) : state_(state) {}

  // These throw InputError.
  void apply(const talk_action::Any& action);
  void open(Talk talk, std::string file,
            Saved saved = Saved::Yes);  // A talk with no file yet has an empty one.
  void add_steps(const std::vector<TalkStep>& steps);
  void save();
  void save_as(const std::string& file);

  void close();
  void begin_presenting();  // A question is new again.
  void leave_script();
  bool update();  // Before each picture. Returns whether another is needed at once.

  [[nodiscard]] bool active() const { return !talk_.steps.empty(); }
  [[nodiscard]] const Talk& talk() const { return talk_; }
  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] bool unsaved() const { return active() && talk_ != saved_; }
  [[nodiscard]] std::uint64_t edit_count() const { return edit_count_; }
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  // Whether a step could replace the window's kernel with no work lost: it is a step's, or a passing edit of
  // one.
  [[nodiscard]] bool holds_edits() const;

  // The current step, if the window shows just what that says; otherwise null.
  [[nodiscard]] const TalkStep* scripted() const { return active() && on_script_ ? &step() : nullptr; }
  [[nodiscard]] bool is_asking() const { return scripted() != nullptr && step().question && !revealed_; }
  [[nodiscard]] bool busy() const { return phase_ != Phase::AtRest; }
  // These two are for an active talk.
  [[nodiscard]] std::size_t current() const { return current_; }
  [[nodiscard]] const TalkStep& step() const { return talk_.steps[current_]; }

 private:
  enum class Phase : std::uint8_t { AtRest, Loading, Playing };
  struct Version {
    Talk talk;
    std::size_t current = 0;
  };

  void change(Talk talk, std::size_t current);
  void restore(std::vector<Version>& from, std::vector<Version>& to);
  [[nodiscard]] TalkStep with_screen(TalkStep step);
  void rewrite(TalkStep step);
  void move(std::size_t from, std::size_t to);
  void go_to(std::size_t step);
  void show_step();
  void advance();
  void go_back();
  void play_to_moment(double seconds);

  AppState& state_;
  Talk talk_, saved_;
  std::string file_;
  std::size_t current_ = 0;
  std::vector<Version> undo_, redo_;
  std::uint64_t edit_count_ = 0;
  bool is_rewriting_ = false;  // What is typed into one step is undone together.

  bool on_script_ = false, revealed_ = false;
  Phase phase_ = Phase::AtRest;
  std::string shown_run_;  // And the run that it became, so that a step of the same run need not load it.
  std::weak_ptr<const Loaded> shown_loaded_;
  std::optional<Moment> strayed_to_;
};

}  // namespace warpwalk
