// Leads a learner through one lesson: the step, its knobs and its question, and at the end the task.
#pragma once

#include "app/state/actions.h"
#include "app/state/background_job.h"
#include "app/state/file_watch.h"
#include "app/state/progress_file.h"
#include "core/lesson/page.h"
#include "core/lesson/task.h"

namespace warpwalk {

class AppState;

// What the learner has done about the task since coming to it.
struct TaskState {
  std::optional<TaskMark> mark;
  std::optional<Moment> failure_moment;
  bool marking = false, shows_solution = false, steps_through = false;
  bool is_outdated = false;  // The code has changed since it was marked.
  std::size_t hints_shown = 0;

  [[nodiscard]] bool touched() const { return mark || shows_solution || hints_shown > 0; }
};

class Tutor {
 public:
  Tutor(AppState& state, std::function<void()> wake, std::string progress_path)
      : progress_file(std::move(progress_path)), state_(state), background_(std::move(wake)) {}

  ProgressFile progress_file;
  TaskState task;
  bool stage_is_asked_for = false;  // In place of this step's chart, table or code.

  void apply(const lesson_action::Any& action);

  // With no step, it goes on where the learner stopped. Throws InputError.
  void open(const std::string& file, std::optional<std::size_t> step, const Limits& limits);
  void leave();  // The run stays on the state.
  [[nodiscard]] bool active() const { return lesson_ != nullptr; }
  [[nodiscard]] bool busy() const { return background_.busy() || arriving_; }

  // For the steps that name no GPU, in this lesson and the next. Empty for the default.
  [[nodiscard]] const std::string& chosen_preset() const { return preset_; }
  void set_preset(const std::string& id);

  // The rest is for an active tutor.
  [[nodiscard]] const Lesson& lesson() const { return *lesson_; }
  [[nodiscard]] std::size_t step() const { return step_; }
  [[nodiscard]] const KnobSettings& settings() const { return variant_.settings; }
  // The last that could be made, perhaps still of the step before. Null if there is none.
  [[nodiscard]] const Page* page() const { return page_ ? &*page_ : nullptr; }
  [[nodiscard]] const std::vector<Diagnostic>& errors() const { return errors_; }
  // Why the step cannot run on the chosen GPU, if the page is therefore of the default one.
  [[nodiscard]] const std::vector<Diagnostic>& preset_errors() const { return preset_errors_; }
  [[nodiscard]] bool at_task() const { return page_ && lesson_->is_task(page_->step); }
  [[nodiscard]] bool is_asking() const { return page_ && page_->question && !revealed_; }
  [[nodiscard]] std::optional<std::size_t> choice() const { return choice_; }

  void begin_lecture();  // Hides what the lecturer revealed while preparing.
  bool update();         // Before each picture. Returns whether another is needed at once.
  bool reload_if_changed();

 private:
  enum class Arrival : std::uint8_t { Still, Playing };

  LessonProgress& record() { return progress_file.progress.lessons[key_]; }
  void go_to(std::size_t step);
  void advance();
  void turn(const std::string& knob, const std::string& value);
  void answer(std::optional<std::size_t> choice);
  void check_task();
  void step_through();
  void use_lesson(std::shared_ptr<const Lesson> lesson);
  void compose();
  void adopt(Page page);
  std::optional<std::size_t> recorded_choice();
  void show_moment(Arrival arrival);
  void arrive();
  void follow_edits();

  AppState& state_;
  std::shared_ptr<const Lesson> lesson_;
  std::shared_ptr<LessonRuns> lesson_runs_;  // Only background jobs use it.
  std::string key_, preset_;
  Limits limits_;
  FileWatch watch_;

  std::size_t step_ = 0;
  Variant variant_;
  std::optional<Page> page_;
  std::vector<Diagnostic> errors_, preset_errors_;
  std::optional<std::size_t> choice_;
  bool revealed_ = false, revealed_to_class_ = false;

  // A page is first composed in the background. Then the state loads its moment, and the tutor has arrived.
  bool composing_ = false, arriving_ = false;
  bool enters_step_ = false;  // The next page is of another step, not of another setting.
  bool plays_on_arrival_ = false;
  BackgroundJob background_;
};

// What a lesson's progress is kept under.
std::string progress_key(const Lesson& lesson);

}  // namespace warpwalk
