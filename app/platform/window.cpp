#include "app/platform/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/chrono.h>

#include <atomic>

#include "app/export/export.h"
#include "app/export/export_job.h"
#include "app/export/pages.h"
#include "app/main_window/window_title.h"
#include "app/platform/gl_window.h"
#include "core/base/input_files.h"
#include "core/base/os.h"
#include "core/base/text_file.h"
#include "render/gl/offscreen.h"

namespace warpwalk {
namespace {

struct Glfw {
  ~Glfw() { glfwTerminate(); }
  const bool has_display = glfwInit() == GLFW_TRUE;
};

class WindowLoop {
 public:
  explicit WindowLoop(const WindowRequest& request) : main_(state_options()) {
    open(request);
    window_.emplace(request.width, request.height, main_.fonts());
    await_first_file();
    if (request.plays && !state_.document().is_draft()) state_.apply(action::Play{});
  }

  void run() {
    constexpr double kPollSeconds = 0.4, kShortestFrame = 1.0 / 125;
    window_->show();
    double polled = 0, drawn = 0;
    while (!state_.is_quitting()) {
      const bool is_stirred = woken_ || window_->input().changed() || (notes_ && notes_->input().changed());
      const double due = is_stirred ? 0 : main_.ui_memory().redraw_at.value_or(HUGE_VAL);
      const double wait =
          std::min(std::max(due, drawn + kShortestFrame), polled + kPollSeconds) - glfwGetTime();
      wait > 0 ? glfwWaitEventsTimeout(wait) : glfwPollEvents();
      const double now = glfwGetTime();
      if (now >= polled + kPollSeconds) {
        polled = now;
        poll();
      }
      if (window_->take_close_request()) apply(action::Quit{});
      if (notes_ && notes_->take_close_request()) apply(action::ShowNotes{false});
      if (now < std::max(due, drawn + kShortestFrame)) continue;
      drawn = now;
      draw();
    }
    state_.close();
    if (!state_.frame().loaded && !state_.frame().errors.empty()) throw InputError(state_.frame().errors);
  }

 private:
  AppState::Options state_options() {
    const auto wake = [this] {
      woken_ = true;
      glfwPostEmptyEvent();
    };
    return {.wake = wake,
            .settings_file = os::config_folder() / "settings.yaml",
            .recovery_folder = os::state_folder() / "unsaved",
            .progress_file = os::state_folder() / "progress.yaml",
            .export_file = std::bind_front(&WindowLoop::start_export, this)};
  }

  void apply(const Action& action) {
    state_.apply(action);
    woken_ = true;
  }

  void open(const WindowRequest& request) {
    Settings settings = state_.settings();
    settings.dark = request.dark.value_or(settings.dark);
    apply(settings);
    apply(Comparison{.build = request.compared_build});
    if (request.presenting) apply(action::Present{});
    request.talk_files.empty() ? state_.open(request.open)
                               : state_.open_talk(request.talk_files, request.open.limits);
    if (request.step)
      apply(state_.talk().active() ? Action(talk_action::GoTo{*request.step})
                                   : lesson_action::GoTo{*request.step});
    if (request.home) state_.open_home(request.open);
  }

  // A file that cannot be opened should give its message without a window flashing up.
  void await_first_file() {
    constexpr double kLongestHidden = 3;
    for (state_.tick(0);
         (!state_.player().state().settled || state_.tutor().busy()) && glfwGetTime() < kLongestHidden;
         state_.tick(0))
      glfwWaitEventsTimeout(0.02);
    refuse_failed_first_file();
  }

  void refuse_failed_first_file() const {
    if (state_.document().setup() == nullptr && !state_.frame().errors.empty())
      throw InputError(state_.frame().errors);
  }

  void poll() {
    if (state_.poll() || export_ || (notes_ && clock() != shown_clock_)) woken_ = true;
    if (export_ && !export_->report_to(state_)) export_.reset();
  }

  [[nodiscard]] LectureClock clock() const {
    return {fmt::format("{:%H:%M}", fmt::localtime(std::time(nullptr))),
            static_cast<std::int64_t>((glfwGetTime() - clock_start_) / 60)};
  }

  // A clicker's keys go to whichever window has the focus.
  Input take_input() {
    Input input = window_->input().take(main_.ui_memory().typing != UiMemory::Typing::Nothing);
    if (notes_ && !input.has_events()) input.keys = notes_->input().take(false).keys;
    return input;
  }

  void draw() {
    woken_ = false;
    if (auto files = std::exchange(window_->input().dropped_files, {}); !files.empty())
      apply(action::OpenFiles{std::move(files)});
    const bool was_presenting = state_.presenting().has_value();
    const Picture picture = main_.draw(take_input(), window_->viewport());
    refuse_failed_first_file();
    window_->paint(picture, window_title(state_));
    if (const auto copied = main_.take_copied_text()) window_->copy(*copied);
    window_->set_full_screen(state_.presenting().has_value());
    if (state_.presenting() && !was_presenting && state_.talk().current() == 0) clock_start_ = glfwGetTime();
    draw_notes();
  }

  void draw_notes() {
    if (!state_.shows_notes()) return notes_.reset();
    if (!notes_) notes_.emplace(960, 540, main_.fonts()).show_away_from(*window_);
    shown_clock_ = clock();
    notes_->paint(main_.draw_notes(notes_->viewport(), shown_clock_), "Notes");
  }

  void start_export(Dialog asked_by, const std::string& file) {
    using enum ExportJob::Subject;
    const bool is_pdf = ending_of(file) == ".pdf";
    if (asked_by == Dialog::ExportTalk || is_stretch(file) || (is_pdf && state_.tutor().active())) {
      if (export_) throw InputError({}, "another export is still being made");
      export_.emplace(state_, asked_by == Dialog::ExportTalk ? Talk : is_pdf ? Lesson : Stretch, file);
      if (!export_->report_to(state_)) export_.reset();
      return;
    }
    if (is_pdf) {
      write_output_file(file, slide_pdf(main_, std::filesystem::path(file).stem()));
    } else {
      const Picture picture = state_.shows<screen::Run>()
                                  ? main_.draw_slide({1920, 1080}, state_.player().shown_time())
                                  : main_.draw({.seconds = glfwGetTime()}, window_->viewport());
      save_picture(picture, file, main_.fonts(), &window_->painter());
    }
    apply(Notice{fmt::format("Wrote `{}`.", file)});
  }

  std::atomic<bool> woken_ = true;
  MainWindow main_;
  AppState& state_ = main_.state;
  std::optional<ExportJob> export_;  // Before the window, so that the window closes while this is awaited.
  std::optional<GlWindow> window_, notes_;
  LectureClock shown_clock_;
  double clock_start_ = 0;
};

}  // namespace

std::optional<std::string> window_driver() {
  const Glfw glfw;
  if (!glfw.has_display) return std::nullopt;
  Fonts fonts;
  return GlWindow(0, 0, fonts).painter().driver();
}

bool run_window(const WindowRequest& request) {
  const Glfw glfw;
  if (glfw.has_display) WindowLoop(request).run();
  return glfw.has_display;
}

}  // namespace warpwalk
